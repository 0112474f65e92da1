import { expect, test } from '@jest/globals';
import { cli, cliJson } from './support/commands.js';
import { makeFolder, readJson, type Files } from './support/folders.js';

const sources = (...folders: string[]): Files =>
  Object.fromEntries(folders.map((folder) => [`${folder}/a.ts`, '']));

async function namesAfter(files: Files, folders: string[]) {
  const root = makeFolder({ 'nx.json': {}, ...sources(...folders), ...files });
  const { stdout } = await cli(root, ['init', ...folders]);
  const { results } = await cliJson(root, ['generate']);
  const names: string[] = results.map(({ fixture }: { fixture: string }) => fixture);
  return { root, stdout, names: names.sort() };
}

test('init names a deep fixture by what follows its folder of fixtures', async () => {
  const deep = 'packages/code-indexer/tests/fixtures/python/basic';
  const long = 'packages/code-indexer/tests/integration/cases/cycle';
  const { root, stdout, names } = await namesAfter({}, [deep, long, 'fixtures/ts/one', 'lib/two']);
  expect(names).toEqual(['cycle', 'lib-two', 'python-basic', 'ts-one']);
  expect(stdout).toMatch(/^python-basic: wrote/m);
  expect(readJson(root, deep, 'oracle.config.json').name).toBe('python-basic');
  expect(readJson(root, 'fixtures/ts/one/oracle.config.json')).not.toHaveProperty('name');
});

test('a new name is no name of another fixture or Nx project', async () => {
  const { names } = await namesAfter(
    { 'apps/web/project.json': { name: 'Web' }, 'libs/ui/package.json': { name: 'ui' } },
    ['a/test/fixtures/x', 'b/__fixtures__/x', 'fixtures/x', 'a/fixtures/web', 'a/fixtures/ui'],
  );
  expect(names).toEqual(['a-ui', 'a-web', 'a-x', 'b-x', 'x']);
});

test('the name of what is a project already stays', async () => {
  const files = {
    'p/fixtures/old/oracle.config.json': {},
    'p/fixtures/guarded/oracle.rules.json': {},
    'p/fixtures/named/project.json': { name: 'mine' },
    'z/fixtures/y/oracle.config.json': { name: 'y' },
    ...sources('z/fixtures/y'),
  };
  const folders = ['p/fixtures/old', 'p/fixtures/guarded', 'p/fixtures/named', 'fixtures/y'];
  const { root, names } = await namesAfter(files, folders);
  expect(names).toEqual(['mine', 'p-fixtures-guarded', 'p-fixtures-old', 'y', 'y-2']);
  expect(readJson(root, 'fixtures/y/oracle.config.json').name).toBe('y-2');
});
