import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cliJson } from '../support/commands.js';
import { list, makeFolder, readJson, REPOSITORY, under, type Files } from '../support/folders.js';
import { PEER_BIN } from '../support/tools.js';

const env = { PATH: `${PEER_BIN}:${process.env.PATH}` };

// Each resolves only if the tool is given the fixture's roots or its tsconfig, and counts columns well.
const PYTHON = {
  'oracle.config.json': { packageRoots: ['lib'] },
  'lib/app/__init__.py': '',
  'lib/app/disk.py': 'def load(): pass\n',
  'lib/app/net.py': 'class Web:\n    def load(self): pass\n',
  'lib/app/main.py': '\uFEFFfrom app.net import Web\r\nprint("😀é", Web.load)\r\n',
};
const TYPESCRIPT = {
  'oracle.config.json': {},
  'tsconfig.json': { compilerOptions: { module: 'preserve', paths: { '@/*': ['./src/*'] } } },
  'src/disk.ts': 'export function load() {}\n',
  'src/net.ts': 'export class Web {\n  static load() {}\n}\n',
  'src/main.ts': "import { Web } from '@/net';\r\nexport const all = ['😀é', Web.load];\r\n",
};

const declare = (preset: string) => ({
  'oracle.tools.json': {
    tools: { [preset]: { preset, executable: preset === 'jedi' ? 'python-with-jedi' : undefined } },
  },
});

async function scoreOf(preset: string, files: Files) {
  const root = makeFolder({ ...declare(preset), ...under('app', files) });
  const { results, stderr } = await cliJson(root, ['score'], env);
  expect(stderr).toBe('');
  return results[0];
}

test.each<[string, Files]>([
  ...['pyright', 'scip-python', 'ty', 'pyrefly', 'jedi'].map((one): [string, Files] => [
    one,
    PYTHON,
  ]),
  ...['typescript-language-server', 'tsgo', 'scip-typescript'].map((one): [string, Files] => [
    one,
    TYPESCRIPT,
  ]),
])('the real %s is scored fairly', async (preset, files) => {
  expect(await scoreOf(preset, files)).toMatchObject({
    passed: true,
    references: { wrong: [], missed: [], phantoms: [], byKind: { method: { right: 1 } } },
  });
});

test.each([PYTHON, TYPESCRIPT])('the real ctags goes by the name alone, case %#', async (files) => {
  const { wrong } = (await scoreOf('ctags', files)).references;
  expect(wrong).toContainEqual(
    expect.objectContaining({
      name: 'load',
      got: [expect.objectContaining({ file: expect.stringContaining('disk') })],
    }),
  );
});

test.each(list(REPOSITORY, 'fixtures/findings'))('the fault %s is still there', async (name) => {
  const folder = join(REPOSITORY, 'fixtures/findings', name);
  const root = makeFolder({
    'nx.json': {},
    ...declare(readJson(folder, 'oracle.finding.json').tool),
  });
  cpSync(folder, join(root, name), { recursive: true });
  expect(await cliJson(root, ['reproduce', name], env)).toMatchObject({
    exitCode: 1,
    reproduced: true,
  });
});
