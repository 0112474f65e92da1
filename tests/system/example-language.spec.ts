// The example language, packed and installed in a workspace of its own, beside the packed product.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { commitAll } from '../support/commands.js';
import { edge, list, read, readJson, REPOSITORY, under } from '../support/folders.js';
import { npm, pack, Workspace } from '../support/nx.js';

const PIZZA = {
  'oracle.config.json': { cookbooks: ['book'] },
  'book/pizza.recipe':
    'use dough\nstep Bake {\n  use cheese\n  Do not use butter here.\n}\nServe.\n',
  'book/dough/main.recipe': 'Knead.\n',
  'book/cheese.recipe': 'Grate.\n',
  'book/butter.recipe': 'Churn.\n',
};
const INSTALLED = 'node_modules/recipe-language';

async function install() {
  const workspace = await Workspace.create({
    'oracle.defaults.json': { languagePackages: ['recipe-language'] },
    ...under('fixtures/pizza', PIZZA),
    ...under('fixtures/app', { 'oracle.config.json': {}, 'a.py': '', 'expected.json': [] }),
  });
  await npm(
    workspace.root,
    'install',
    '-D',
    await pack(join(REPOSITORY, 'examples/recipe-language')),
  );
  return workspace;
}

const command = ({ root, env }: Workspace, ...args: string[]) =>
  execa(join(root, 'node_modules/.bin/fixture-oracle'), args, {
    cwd: root,
    env,
    reject: false,
    all: true,
  });

describe('in another workspace', () => {
  let workspace: Workspace;
  beforeAll(async () => {
    workspace = await install();
  });

  test('its own tests pass', async () => {
    const { stdout } = await execa(
      process.execPath,
      ['--test-reporter=tap', 'conformance.test.js'],
      {
        cwd: workspace.at(INSTALLED),
      },
    );
    expect(stdout).toMatch(new RegExp(`# pass ${list(workspace.at(INSTALLED), 'cases').length}\n`));
  });

  test('its graph is made, reviewed and checked for drift', async () => {
    await workspace.succeed(['run', 'pizza:oracle-update']);
    expect(readJson(workspace.at('fixtures/pizza/expected.json'))).toEqual([
      edge('book/pizza.recipe', 'book/cheese.recipe', 'needs'),
      edge('book/pizza.recipe', 'book/dough/main.recipe', 'needs'),
    ]);
    await workspace.succeed(['run', 'pizza:oracle-check']);
    workspace.write({ 'fixtures/pizza/book/cheese.recipe': 'see butter\n' });
    expect(await workspace.nx(['run', 'pizza:oracle-check'])).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('+ book/cheese.recipe → book/butter.recipe   mentions'),
    });
    workspace.write(under('fixtures/pizza', PIZZA));
  });

  test('a new version of it affects its own fixtures alone', async () => {
    await commitAll(workspace.root);
    const lock = readJson(workspace.at('package-lock.json'));
    Object.assign(lock.packages[INSTALLED], { version: '2.0.0', integrity: 'sha512-other' });
    workspace.write({ 'package-lock.json': JSON.stringify(lock, null, 2) });
    await commitAll(workspace.root);
    const { ran, cached } = await workspace.run('oracle', {}, [
      'affected',
      '--base=HEAD~1',
      '--head=HEAD',
    ]);
    expect([...ran, ...cached]).toEqual(['pizza:oracle']);
  });

  test('its preset is scored, and the phantom is shrunk to a fixture that keeps failing', async () => {
    workspace.write({ 'oracle.tools.json': { tools: { grep: { preset: 'recipe-grep' } } } });
    expect(await workspace.nx(['run', 'pizza:oracle-score'])).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('book/pizza.recipe → book/butter.recipe'),
    });
    const shrunk = await command(
      workspace,
      'shrink',
      'fixtures/pizza',
      '--tool',
      'grep',
      '--source',
      'book/pizza.recipe',
      '--target',
      'book/butter.recipe',
      '--out',
      'fixtures/prose',
    );
    expect(shrunk).toMatchObject({ exitCode: 0 });
    expect(read(workspace.at('fixtures/prose/book/pizza.recipe'))).toBe(
      'Do not use butter here.\n',
    );
    expect(list(workspace.at('fixtures/prose/book'))).not.toContain('cheese.recipe');
    await workspace.succeed(['run', 'prose:oracle-check']);
    expect((await workspace.nx(['run', 'prose:oracle-score'])).exitCode).toBe(1);
  });

  test('a guard lets a mention through, and fails on a use', async () => {
    const rules = {
      noCycles: true,
      imports: [
        { name: 'vegan', from: ['salad.recipe'], forbid: ['ham.recipe'], ignoreTypeOnly: true },
      ],
    };
    workspace.write(
      under('menu', { 'oracle.rules.json': rules, 'salad.recipe': 'see ham\n', 'ham.recipe': '' }),
    );
    await workspace.succeed(['run', 'menu:oracle-guard']);
    workspace.write({ 'menu/salad.recipe': 'Wash.\nuse ham\n' });
    expect(await workspace.nx(['run', 'menu:oracle-guard'])).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('salad.recipe:2'),
    });
  });
});

describe.each(['false', 'true'])('with NX_DAEMON=%s', (daemon) => {
  let workspace: Workspace;
  beforeAll(async () => {
    workspace = await install();
    workspace.env.NX_DAEMON = daemon;
    expect((await workspace.run('oracle')).ran).toEqual(['app:oracle', 'pizza:oracle']);
  });
  afterAll(() => workspace.nx(['daemon', '--stop']));

  const patch = (file: string, from: string, to: string) => () => {
    const text = read(workspace.at(INSTALLED), file);
    expect(text).toContain(from);
    workspace.write({ [`${INSTALLED}/${file}`]: text.replace(from, to) });
  };
  const write = (file: string, text: string) => () =>
    workspace.write({ [`fixtures/pizza/${file}`]: text });

  test.each([
    ['a note', [], write('notes.md', '')],
    ['a recipe in a skipped folder', [], write('printed/a.recipe', '')],
    ['an edited recipe', ['pizza:oracle'], write('book/cheese.recipe', 'Slice.\n')],
    [
      'a patch to its parser',
      ['pizza:oracle'],
      patch('parser.js', "'prose', name", "'prose',  name"),
    ],
    [
      'a patch that adds an extension',
      ['pizza:oracle'],
      patch('index.js', "['.recipe']", "['.recipe', '.dish']"),
    ],
    ['a file with that extension', ['pizza:oracle'], write('book/soup.dish', 'use butter\n')],
  ])('%s reruns %j', async (_, reruns, change) => {
    change();
    expect(await workspace.run('oracle')).toMatchObject({ exitCode: 0, ran: reruns });
  });
});
