// What scoring and shrinking references cost.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { writeSafely } from '../../libs/files/index.js';
import { shellWord } from '../../libs/model/index.js';
import type { Scoring } from '../../libs/score/index.js';
import { copyProject } from './accuracy-references.js';
import { printFigure, type Settings } from './measure.js';
import { writeMillion } from './million.js';
import {
  CLI,
  installNodeProjects,
  installProjects,
  installServers,
  packageFolder,
} from './peers.js';

/** Runs a command, and writes its seconds of processor time and its peak kilobytes to a file. */
const timed = (file: string, command: string[]): string[] => [
  ...['/usr/bin/time', '--quiet', '--format', '%U %S %M', '--output', file],
  ...command,
];

function readTimed(file: string): { seconds: number; gigabytes: number } {
  const [user, system, kilobytes] = readFileSync(file, 'utf8').split(' ').map(Number);
  return { seconds: user! + system!, gigabytes: kilobytes! / 1e6 };
}

interface Bench {
  root: string;
  /** It runs the command line with the references cached, as a second run finds them. */
  measure: (args: string[], tool: object) => Promise<Measured>;
}

type Measured = ReturnType<typeof readTimed> & {
  stdout: string;
  wall: number;
  oracleSeconds: number;
};

async function openBench(root: string): Promise<Bench> {
  const { env, python } = await installServers();
  const options = { cwd: root, env: { ...env, FIXTURE_ORACLE_CACHE_DIR: join(root, 'cache') } };
  writeSafely(join(root, 'nx.json'), '{}');
  const measure: Bench['measure'] = async (args, tool) => {
    writeSafely(join(root, 'oracle.tools.json'), JSON.stringify({ tools: { tool } }));
    const file = join(root, 'all.time');
    const [first, ...warmUp] = timed(file, [...CLI, 'references', args[1]!, '--python', python]);
    for (let round = 0; round < 2; round += 1)
      await execa(first!, warmUp, { ...options, stdout: 'ignore' });
    const oracleSeconds = readTimed(file).seconds;
    const [time, ...rest] = timed(file, [
      ...CLI,
      ...args,
      '--tool',
      'tool',
      '--json',
      '--python',
      python,
    ]);
    const { stdout, stderr, durationMs } = await execa(time!, rest, { ...options, reject: false });
    if (!stdout || 'error' in JSON.parse(stdout)) throw new Error(stdout || stderr);
    return { ...readTimed(file), stdout, oracleSeconds, wall: durationMs / 1000 };
  };
  return { root, measure };
}

function referencesOf({ stdout }: Measured): NonNullable<Scoring['results'][number]['references']> {
  const { results, unscored } = JSON.parse(stdout) as Scoring;
  if (!results[0]) throw new Error(unscored[0]?.message);
  return results[0].references!;
}

/** typescript-language-server does not wait for its tsserver, so `time` would not count that. */
const SERVERS = [
  ['flask', 'pyright', 'pyright-langserver'],
  ['flask', 'ty', 'ty'],
  ['rxjs', 'tsgo', 'tsgo'],
] as const;

async function benchShare({ root, measure }: Bench): Promise<void> {
  copyProject(await packageFolder(await installProjects(), 'flask'), join(root, 'flask'), 'python');
  copyProject(join(await installNodeProjects(), 'rxjs/src'), join(root, 'rxjs'), 'typescript');
  for (const [project, preset, program] of SERVERS) {
    const file = join(root, 'server.time');
    const executable = join(root, 'timed-server');
    const script = `#!/bin/sh\nexec ${timed(file, [program]).map(shellWord).join(' ')} "$@"\n`;
    writeFileSync(executable, script, { mode: 0o755 });
    const all = await measure(['score', project], { preset, executable });
    const { right } = referencesOf(all);
    const ours = all.seconds - readTimed(file).seconds;
    console.log(
      `  ${preset} on ${project}: ${right} right. ${ours.toFixed(1)} s of ${all.seconds.toFixed(1)} s are ours. The oracle alone takes ${all.oracleSeconds.toFixed(1)} s.`,
    );
    printFigure('our share of the processor time, %', (100 * ours) / all.seconds, 10);
  }
}

async function benchMillion({ root, measure }: Bench, runs: number): Promise<void> {
  const tool = writeMillion(root);
  const timings: Measured[] = [];
  while (timings.length < runs) timings.push(await measure(['score', 'million'], tool));
  const all = timings.sort((left, right) => left.wall - right.wall)[runs >> 1]!;
  const { right, wrong, missed } = referencesOf(all);
  console.log(
    `  A million references: ${right} right, ${wrong.length} wrong, ${missed.length} missed.`,
  );
  printFigure('the whole command, s', all.wall, 10);
  printFigure('its peak memory, GB', all.gigabytes, 1);
}

const FILES = 3000;

/** ctags takes the call of `load` for the first function of that name. */
async function benchWrongTarget({ root, measure }: Bench): Promise<void> {
  for (let index = 0; index < FILES; index += 1) {
    const name = index === 700 || index === 2200 ? 'load' : `step${index}`;
    const before = index > 0 ? `import m${index >> 1}\n` : '';
    const helpers = [1, 2, 3].map(
      (at) => `def help${index}_${at}(value):\n    return value + ${at}\n`,
    );
    const own = `def ${name}(value):\n    total = help${index}_1(value)\n    return total * 2\n`;
    const call =
      index === 1500
        ? 'def run():\n    import m700\n    size = 3\n    return m700.load(size)\n'
        : '';
    const text = [call, before, ...helpers, own].filter(Boolean).join('\n\n');
    writeSafely(join(root, 'many', `m${String(index)}.py`), text);
  }
  writeSafely(join(root, 'many/oracle.config.json'), '{}');
  const args = ['shrink', 'many', '--at', 'm1500.py:4:17', '--out', 'small'];
  const { stdout, wall } = await measure(args, { preset: 'ctags' });
  const { files, runs } = JSON.parse(stdout) as { files: string[]; runs: { total: number } };
  const lines = files.flatMap(
    (file) => readFileSync(join(root, 'small', file), 'utf8').match(/\n/g) ?? [],
  );
  console.log(
    `  A wrong target in ${FILES} files: ${files.join(', ')} are left, after ${wall.toFixed(1)} s.`,
  );
  printFigure('runs of the tool', runs.total, 150);
  printFigure('lines left', lines.length, 15);
}

export async function benchScoring({ scratch, runs }: Settings): Promise<void> {
  const bench = await openBench(scratch);
  await benchWrongTarget(bench);
  await benchMillion(bench, runs);
  await benchShare(bench);
}
