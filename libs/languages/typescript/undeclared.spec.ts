import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { makeFolder, REPOSITORY } from '../../../tests/support/folders.js';
import { loadCompiler } from './compiler.js';
import { docCommentsOf, folderOfPaths, listingMatcher, shownOptions } from './undeclared.js';

const ts = loadCompiler();
const root = makeFolder({
  'common/base.json': { compilerOptions: { paths: { alias: ['./x.ts'] }, module: 'node16' } },
  'app/tsconfig.json': {
    extends: '../common/base.json',
    compilerOptions: { rootDirs: ['src', 'made'], jsx: 'react-jsx' },
  },
  'app/src/a.ts': '',
  'app/src/a.spec.ts': '',
  'app/src/deep/b.tsx': '',
  'app/src/notes.md': '',
  'app/other.ts': '',
});
const config = join(root, 'app/tsconfig.json');
const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, ts.sys as never)!;

function entriesOnDisk(folder: string) {
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = (isFile: boolean) =>
    entries.filter((one) => one.isFile() === isFile).map(({ name }) => name);
  return { files: names(true), directories: names(false) };
}

test('a listing is matched as the disk is', () => {
  const query = [join(root, 'app'), ['.ts', '.tsx'], ['**/*.spec.ts'], ['src']] as const;
  const matched = listingMatcher(root, entriesOnDisk)(...query);
  expect(matched).toHaveLength(2);
  expect(matched).toEqual(ts.sys.readDirectory(...query));
});

test('the options are those that tsc shows', async () => {
  const tsc = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
  const { stdout } = await execa(process.execPath, [tsc, '--showConfig', '-p', config]);
  const shown = shownOptions(parsed, config, join(root, 'app'));
  expect(shown).toMatchObject({ module: 'node16', rootDirs: ['./src', './made'] });
  expect(shown).toEqual(JSON.parse(stdout).compilerOptions);
});

test('inherited paths start from the folder of the config that gave them', () => {
  expect(folderOfPaths(parsed)).toBe(join(root, 'common'));
});

test("a node's JSDoc is that among its children", () => {
  const source = ts.createSourceFile(
    'a.js',
    '/** one */ /** two */ let a;',
    ts.ScriptTarget.Latest,
  );
  const [node] = source.statements;
  const starts = (nodes: readonly { pos: number }[]) => nodes.map(({ pos }) => pos);
  expect(docCommentsOf(node)).toHaveLength(2);
  expect(starts(docCommentsOf(node))).toEqual(starts(node.getChildren(source).filter(ts.isJSDoc)));
});
