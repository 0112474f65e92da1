import { create, toBinary } from '@bufbuild/protobuf';
import { IndexSchema, SymbolRole } from '@c4312/scip/scip_pb.js';
import { expect, test } from '@jest/globals';
import { SourceTexts } from '../references/texts.js';
import { filesUnder } from './paths.js';
import { readScip as read, readScipReferences } from './scip.js';

const pathsOf = (files: string[] = []) => ({
  toFile: filesUnder(['/copy/my app']),
  files: new Set(files),
});
const readScip = (bytes: Buffer, files?: string[]) => read(bytes, pathsOf(files));

const defines = (symbol: string) => ({ symbol, symbolRoles: SymbolRole.Definition });
const mentions = (symbol: string) => ({ symbol, symbolRoles: SymbolRole.ReadAccess });

function indexOf(
  files: Record<string, object[]>,
  {
    projectRoot = '',
    symbols = {} as Record<string, object[]>,
    externalSymbols = [] as object[],
  } = {},
) {
  const documents = Object.entries(files).map(([relativePath, occurrences]) => ({
    relativePath,
    occurrences: occurrences.map((one) => ({ range: [2, 4, 5], ...one })),
    symbols: symbols[relativePath],
  }));
  return Buffer.from(
    toBinary(
      IndexSchema,
      create(IndexSchema, { metadata: { projectRoot }, documents, externalSymbols }),
    ),
  );
}

test('a file depends on each file that defines what it mentions', () => {
  const index = indexOf({
    'a.ts': [mentions('s b/'), mentions('s outside/')],
    'b.ts': [defines('s b/'), mentions('s b/')],
    'c.ts': [defines('s b/')],
  });
  expect(readScip(index)).toEqual([
    { source: 'a.ts', target: 'b.ts' },
    { source: 'a.ts', target: 'c.ts' },
  ]);
});

test('local symbols with the same number do not join files', () => {
  expect(
    readScip(indexOf({ 'a.ts': [mentions('local 1')], 'b.ts': [defines('local 1')] })),
  ).toEqual([]);
});

test('a comment that is not UTF-8 does not spoil an index', () => {
  const index = indexOf({
    'a.ts': [{ ...mentions('s b/'), overrideDocumentation: ['caf?'] }],
    'b.ts': [defines('s b/')],
  });
  index[index.indexOf('caf?') + 3] = 0xe9;
  expect(readScip(index)).toEqual([{ source: 'a.ts', target: 'b.ts' }]);
});

test.each([
  ['no bytes', Buffer.alloc(0)],
  ['JSON', Buffer.from('{"a.ts": ["b.ts"]}')],
  ['an index that is cut short', indexOf({ 'a.ts': [defines('s a/')] }).subarray(0, -2)],
  ['a document with no path', indexOf({ '': [defines('s a/')] })],
])('%s is refused, and not taken for an index with no edges', (_, bytes) => {
  expect(() => readScip(bytes)).toThrow(/not a whole SCIP index/);
});

function placesOf(index: Buffer, file: string) {
  const asking = { questions: new Map(), names: new Map(), texts: new SourceTexts(new Map()) };
  const said = readScipReferences(index, pathsOf(), asking).get(file)!;
  return said.map(({ places }) => places.map((place) => `${place.file}:${place.line}`));
}

const PAIR = { 'a.ts': [mentions('s b.')], 'b.ts': [defines('s b.')] };

test.each([
  ['a folder of the fixture', 'file:///copy/my%20app/web', ['a.ts', 'b.ts'], 'web/'],
  ['a plain path', '/copy/my app/web/', [], 'web/'],
  ['a URI with no escapes', 'file:///copy/my app/100%', [], '100%/'],
  ['the fixture on another machine', 'file:///ci/web', ['a.ts', 'b.ts', 'web/a.ts'], ''],
  [
    'a folder on another machine',
    'file:///C:/ci/app/web',
    ['a.ts', 'web/a.ts', 'web/b.ts'],
    'web/',
  ],
])('paths start at a project root that is %s', (_, projectRoot, files, folder) => {
  expect(readScip(indexOf(PAIR, { projectRoot }), files)).toEqual([
    { source: `${folder}a.ts`, target: `${folder}b.ts` },
  ]);
});

test('a project root may be above the fixture, and references start there too', () => {
  const files = { 'my app/a.ts': PAIR['a.ts'], 'my app/b.ts': PAIR['b.ts'] };
  expect(placesOf(indexOf(files, { projectRoot: 'file:///copy' }), 'a.ts')).toEqual([['b.ts:3']]);
});

test('a root from another machine that fits two folders is refused', () => {
  const index = indexOf(PAIR, { projectRoot: 'file:///ci/web' });
  expect(() => readScip(index, ['a.ts', 'b.ts', 'web/a.ts', 'web/b.ts'])).toThrow(/fit both/);
});

test('a symbol that a document only lists is defined there, unless it is defined elsewhere', () => {
  const listed = (...names: string[]) => names.map((symbol) => ({ symbol }));
  const index = indexOf(
    {
      'a.ts': ['s b/', 's c.', 's d.', 's outside.', 'local 1'].map(mentions),
      'b.ts': [],
      'c.ts': [],
      'd.ts': [defines('s d.')],
      'e.ts': [],
    },
    {
      symbols: {
        'b.ts': listed('s b/'),
        'c.ts': listed('s c.'),
        'e.ts': listed('s d.', 's outside.', 'local 1'),
      },
      externalSymbols: listed('s outside.'),
    },
  );
  expect(readScip(index).map(({ target }) => target)).toEqual(['b.ts', 'c.ts', 'd.ts']);
  expect(placesOf(index, 'a.ts')).toEqual([['b.ts:1'], [], ['d.ts:3'], [], []]);
});

test('is_definition leads to the symbol that defines another, and no other relationship does', () => {
  const related = (symbol: string, other: string, how = 'isDefinition') => ({
    symbol,
    relationships: [{ symbol: other, [how]: true }],
  });
  const index = indexOf(
    {
      'a.ts': [mentions('s Child#x.'), mentions('s Dog#')],
      'base.ts': [defines('s Base#x.')],
      'animal.ts': [defines('s Animal#')],
      'child.ts': [defines('s Dog#')],
    },
    {
      symbols: {
        'base.ts': [related('s Base#x.', 's Child#x.')],
        'child.ts': [
          related('s Child#x.', 's Middle#x.'),
          related('s Middle#x.', 's Base#x.'),
          related('s Dog#', 's Animal#', 'isImplementation'),
        ],
      },
    },
  );
  expect(readScip(index).map(({ target }) => target)).toEqual(['base.ts', 'child.ts']);
  expect(placesOf(index, 'a.ts')).toEqual([['base.ts:3'], ['child.ts:3']]);
});
