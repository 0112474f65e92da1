// What people read: short on a big project, and with commands that run as they stand.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { shellWord } from '../../libs/model/index.js';
import { cli, CLI, cliJson, PYTHON } from '../support/commands.js';
import { exists, makeFolder, read, under, writeFiles, writeScript } from '../support/folders.js';
import { LINKS_NONE, replant, withTool } from '../support/tools.js';

const linesOf = (text: string) => text.trimEnd().split('\n');
const commandsIn = (text: string) => text.match(/fixture-oracle [a-z].*$/gm) ?? [];

/** Runs a printed command in the plainest shell, with nothing but it to choose the interpreter. */
function runPrinted(cwd: string, command: string) {
  const bin = makeFolder();
  writeScript(join(bin, 'fixture-oracle'), `exec '${process.execPath}' '${CLI}' "$@"`);
  const env = { PATH: `${bin}:${process.env.PATH}`, PYTHON_FIXTURE_ORACLE_INTERPRETER: 'absent' };
  return execa('sh', ['-c', command], { cwd, env, reject: false });
}

async function expectAllToRun(cwd: string, args: string[], amount: number) {
  const commands = commandsIn((await cli(cwd, [...args, '--python', PYTHON])).stdout);
  expect(commands).toHaveLength(amount);
  for (const command of commands) {
    const { exitCode, stderr } = await runPrinted(cwd, command);
    expect(exitCode === 0 || `${command}\n${stderr}`).toBe(true);
  }
}

describe('on a big project', () => {
  const FILES = Object.fromEntries(
    Array.from({ length: 300 }, (_, index) => [`m${index}.py`, `import m${(index + 1) % 300}\n`]),
  );
  const big = () => withTool(under('app', { ...FILES, 'oracle.config.json': {} }), LINKS_NONE);

  test('score counts its findings, new or known, and --all and --json have each', async () => {
    const root = big();
    const short = async (...args: string[]) => {
      const { stdout } = await cli(root, ['score', ...args]);
      expect(linesOf(stdout).length).toBeLessThan(45);
      return stdout;
    };
    expect(await short()).toContain('…and 290 more missed edges. Add --all to see them.');
    expect(await short('--format', 'markdown')).toContain('…and 290 more missed edges.');
    expect(commandsIn((await cli(root, ['score', '--all'])).stdout)).toHaveLength(300);
    const { results } = await cliJson(root, ['score']);
    expect(results[0].findings).toHaveLength(300);
    writeFiles(root, { 'before.json': { results } });

    await cli(root, ['score', '--update-baseline']);
    expect(await short()).toContain('…and 290 more known findings.');
    writeFiles(root, { 'app/z.py': 'import m0\n' });
    expect(await short()).toContain('missed  z.py → m0.py');
    replant(root);
    const fixed = await short('--against', 'before.json');
    expect(fixed).toContain('…and 290 more such failures.');
    expect(fixed).toContain('…and 290 more fixed findings.');
  });

  test('check and update count the changes, and say where the others are', async () => {
    const root = big();
    const check = await cli(root, ['check']);
    expect(linesOf(check.stdout)).toHaveLength(13);
    expect(check.stdout).toContain('…and 290 more added edges. Add --all to see them.');
    expect(linesOf((await cli(root, ['check', '--all'])).stdout)).toHaveLength(302);
    const [, diff] = /290 more added edges\. (\S+) has them all/.exec(
      (await cli(root, ['update'])).stdout,
    )!;
    expect(read(root, diff).match(/^\+ /gm)).toHaveLength(300);
  });

  test('a long cycle or chain is cut, unless --all is given', async () => {
    const root = big();
    expect((await cli(root, ['cycles', 'app'])).stdout).toContain('…and 270 more steps.');
    const why = ['why', 'app', 'm0', 'm299'];
    expect(linesOf((await cli(root, why)).stdout)).toHaveLength(32);
    expect(linesOf((await cli(root, [...why, '--all'])).stdout)).toHaveLength(300);
  });

  test('warnings that are alike do not bury another', async () => {
    const root = big();
    for (let index = 0; index < 30; index += 1)
      symlinkSync('m0.py', join(root, `app/l${index}.py`));
    writeFiles(root, { 'app/oracle.overrides.json': '' });
    const { stderr } = await cli(root, ['generate']);
    expect(linesOf(stderr)).toHaveLength(12);
    expect(stderr).toMatch(/20 more such warnings/);
    expect(stderr).toMatch(/overrides\.json is empty/);
    expect((await cliJson(root, ['generate'])).results[0].warnings).toHaveLength(31);
  });
});

describe('a printed command runs', () => {
  const APP = { 'oracle.config.json': {}, 'a.py': 'import b\n', 'b.py': '' };

  test('when the corpus is the whole workspace, and again once its folder is taken', async () => {
    const root = join(makeFolder(), 'repository');
    const made = withTool(APP, LINKS_NONE);
    await execa('mv', [made, root]);
    await expectAllToRun(root, ['score', '.'], 1);
    await expectAllToRun(root, ['score', '.'], 1);
    expect(exists(root, '../shrunk/mine-a-b-2/a.py')).toBe(true);
  });

  test('from inside a fixture, and for like findings in two fixtures', async () => {
    const root = withTool({ ...under('x/one', APP), ...under('x/two', APP) }, LINKS_NONE);
    await expectAllToRun(join(root, 'x/one'), ['score', '..'], 2);
  });

  test('for names with control characters, quotes and a leading dash', async () => {
    const files = { ...APP, 'a.py': '', "it's\u001b[0m\t%s\n.py": 'import b\n' };
    const root = withTool(under('-x\u0007', files), LINKS_NONE);
    await expectAllToRun(root, ['score'], 1);
    await expectAllToRun(root, ['check'], 1);
    expect((await cli(root, ['check'])).exitCode).toBe(0);
  });

  test('after init, and after a golden case that was never recorded', async () => {
    const root = makeFolder({
      'my app/a.py': '',
      'suite/oracle.golden.json': { command: ['echo'] },
      'suite/a case/case.json': {},
    });
    await expectAllToRun(root, ['init', 'my app'], 1);
    await expectAllToRun(root, ['golden', 'verify', 'suite'], 1);
    expect(exists(root, 'my app/expected.json') && exists(root, 'suite/a case/golden.json')).toBe(
      true,
    );
  });
});

test.each(['sh', 'bash'])('%s reads a quoted word as it was', async (shell) => {
  const words = ['', "a'b", '-\t', '\u001b[0m%s\\n', 'a\nb\n\n', '\u0085é"$(x)`', '\u00011'];
  const quoted = words.map(shellWord).join(' ');
  expect(quoted.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  const { stdout } = await execa(shell, ['-c', `printf '%s\\0' ${quoted}`]);
  expect(stdout.split('\0').slice(0, -1)).toEqual(words);
});
