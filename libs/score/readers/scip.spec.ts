import { create, toBinary } from '@bufbuild/protobuf';
import { IndexSchema, SymbolRole } from '@c4312/scip/scip_pb.js';
import { expect, test } from '@jest/globals';
import { readScip } from './scip.js';

const defines = (symbol: string) => ({ symbol, symbolRoles: SymbolRole.Definition });
const mentions = (symbol: string) => ({ symbol, symbolRoles: SymbolRole.ReadAccess });

function indexOf(files: Record<string, object[]>) {
  const documents = Object.entries(files).map(([relativePath, occurrences]) => ({
    relativePath,
    occurrences,
  }));
  return Buffer.from(toBinary(IndexSchema, create(IndexSchema, { metadata: {}, documents })));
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
