import { fromBinary } from '@bufbuild/protobuf';
import { configureTextEncoding, getTextEncoding } from '@bufbuild/protobuf/wire';
import { IndexSchema, PositionEncoding, SymbolRole, type Index } from '@c4312/scip/scip_pb.js';
import { groupBy, InputError, remember, type Pair } from '../../model/index.js';
import type { Answers, Asking, Place, Said } from '../references/answers.js';
import type { Encoding } from '../references/texts.js';
import { OUTPUT } from './json.js';
import type { FixturePaths } from './paths.js';
import { documentFiles } from './scip-paths.js';
import { isGlobal, readSymbols, type SymbolTable } from './scip-symbols.js';

// An index quotes sources and their comments, and a stray byte there must not cost it its score.
const decoder = new TextDecoder();
configureTextEncoding({ ...getTextEncoding(), decodeUtf8: (bytes) => decoder.decode(bytes) });

function decodeIndex(bytes: Buffer): Index {
  const refusal = `${OUTPUT} is not a whole SCIP index.`;
  let index: Index;
  try {
    index = fromBinary(IndexSchema, bytes);
  } catch (cause) {
    throw new InputError(refusal, { cause });
  }
  // Protocol Buffers pass over fields that they do not know, so other bytes can decode to nothing.
  const { metadata, documents } = index;
  if ((metadata ?? documents[0]) && documents.every(({ relativePath }) => relativePath))
    return index;
  throw new InputError(refusal);
}

/** An index whose documents have the paths of the fixture. */
function readIndex(bytes: Buffer, paths: FixturePaths): Index {
  const index = decodeIndex(bytes);
  const { metadata, documents } = index;
  const given = documents.map(({ relativePath }) => relativePath);
  const toFile = documentFiles(metadata?.projectRoot ?? '', given, paths);
  for (const document of documents) document.relativePath = toFile(document.relativePath);
  return index;
}

/**
 * A file depends on those that define what it mentions. Indexers seldom set the import role, but
 * they do define a symbol for each module, so an import is a mention like any other.
 */
export function readScip(bytes: Buffer, paths: FixturePaths): Pair[] {
  const index = readIndex(bytes, paths);
  const { definersOf, listers } = readSymbols(index);
  const mentions = index.documents.flatMap(({ relativePath: path, occurrences }) =>
    occurrences
      .filter(({ symbol }) => isGlobal(symbol))
      .map(({ symbol, symbolRoles }) => ({
        symbol,
        path,
        isDefinition: (symbolRoles & SymbolRole.Definition) !== 0,
      })),
  );
  const definitions = groupBy(
    mentions.filter(({ isDefinition }) => isDefinition),
    ({ symbol }) => symbol,
  );
  return [...groupBy(mentions, ({ symbol }) => symbol)].flatMap(([symbol, group]) => {
    const definers = definersOf(symbol);
    const defining = definers.flatMap((one) => definitions.get(one) ?? []).map(({ path }) => path);
    // Of a chain of listed symbols, the far end is the one that defines the others.
    const listing = definers.map((one) => listers.get(one)).findLast(Boolean);
    const homes = new Set(defining.length > 0 ? defining : listing);
    const users = new Set(group.map(({ path }) => path).filter((path) => !homes.has(path)));
    return [...users].flatMap((source) => [...homes].map((target) => ({ source, target })));
  });
}

/** Indexers that do not say how they count are written in JavaScript or Java, and so count UTF-16. */
const ENCODINGS: Partial<Record<PositionEncoding, Encoding>> = {
  [PositionEncoding.UTF8CodeUnitOffsetFromLineStart]: 'utf-8',
  [PositionEncoding.UTF32CodeUnitOffsetFromLineStart]: 'utf-32',
};

/** Gives each symbol the places of those that define it. A listed module is at its file's start. */
function addDescribed(globals: ReadonlyMap<string, Place[]>, table: SymbolTable): void {
  const { definersOf, listers, modules } = table;
  const startsOf = (symbol: string): Place[] =>
    modules.has(symbol) ? listers.get(symbol)!.map((file) => ({ file, line: 1, column: 1 })) : [];
  const additions = [...globals].map(([symbol, places]) => {
    const definers = definersOf(symbol);
    const others = definers.slice(1).flatMap((one) => globals.get(one) ?? []);
    return {
      places,
      more: places.length + others.length > 0 ? others : definers.flatMap(startsOf),
    };
  });
  for (const { places, more } of additions) places.push(...more);
}

/** An occurrence means the places that define its symbol. A local symbol is one document's. */
export function readScipReferences(bytes: Buffer, paths: FixturePaths, { texts }: Asking): Answers {
  const index = readIndex(bytes, paths);
  const answers: Answers = new Map();
  const globals = new Map<string, Place[]>();
  for (const { relativePath: file, occurrences, positionEncoding } of index.documents) {
    const locals = new Map<string, Place[]>();
    const encoding = ENCODINGS[positionEncoding] ?? 'utf-16';
    const said = remember(answers, file, (): Said[] => []);
    for (const { symbol, symbolRoles, range } of occurrences.splice(0)) {
      if (range.length < 3 || range.length > 4)
        throw new InputError(`${OUTPUT} has a range of ${range.length} numbers in ${file}.`);
      if (!symbol) continue;
      const line = range[0]! + 1;
      const column = texts.toColumn(file, line, range[1]!, encoding);
      const isOneLine = range.length === 3 || range[2] === range[0];
      const end = isOneLine ? texts.toColumn(file, line, range.at(-1)!, encoding) : undefined;
      const places = remember(isGlobal(symbol) ? globals : locals, symbol, () => []);
      const isDefinition = (symbolRoles & SymbolRole.Definition) !== 0;
      if (isDefinition) places.push({ file, line, column });
      said.push({ line, column, end, isDefinition, places });
    }
  }
  addDescribed(globals, readSymbols(index));
  return answers;
}
