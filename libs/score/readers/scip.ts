import { fromBinary } from '@bufbuild/protobuf';
import { configureTextEncoding, getTextEncoding } from '@bufbuild/protobuf/wire';
import { IndexSchema, PositionEncoding, SymbolRole, type Index } from '@c4312/scip/scip_pb.js';
import { groupBy, InputError, remember, type Pair } from '../../model/index.js';
import type { Answers, Asking, Place, Said } from '../references/answers.js';
import type { Encoding } from '../references/texts.js';
import { OUTPUT } from './json.js';
import type { ToFile } from './paths.js';

// An index quotes sources and their comments, and a stray byte there must not cost it its score.
const decoder = new TextDecoder();
configureTextEncoding({ ...getTextEncoding(), decodeUtf8: (bytes) => decoder.decode(bytes) });

function readIndex(bytes: Buffer): Index {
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

/**
 * A file depends on those that define what it mentions. Indexers seldom set the import role, but
 * they do define a symbol for each module, so an import is a mention like any other.
 */
export function readScip(bytes: Buffer): Pair[] {
  const mentions = readIndex(bytes).documents.flatMap(({ relativePath: path, occurrences }) =>
    occurrences
      .filter(({ symbol }) => symbol && !symbol.startsWith('local '))
      .map(({ symbol, symbolRoles }) => ({
        symbol,
        path,
        isDefinition: (symbolRoles & SymbolRole.Definition) !== 0,
      })),
  );
  return [...groupBy(mentions, ({ symbol }) => symbol).values()].flatMap((group) => {
    const homes = new Set(group.filter(({ isDefinition }) => isDefinition).map(({ path }) => path));
    const users = new Set(group.map(({ path }) => path).filter((path) => !homes.has(path)));
    return [...users].flatMap((source) => [...homes].map((target) => ({ source, target })));
  });
}

/** Indexers that do not say how they count are written in JavaScript or Java, and so count UTF-16. */
const ENCODINGS: Partial<Record<PositionEncoding, Encoding>> = {
  [PositionEncoding.UTF8CodeUnitOffsetFromLineStart]: 'utf-8',
  [PositionEncoding.UTF32CodeUnitOffsetFromLineStart]: 'utf-32',
};

/** An occurrence means the places that define its symbol. A local symbol is one document's. */
export function readScipReferences(bytes: Buffer, toFile: ToFile, { texts }: Asking): Answers {
  const answers: Answers = new Map();
  const globals = new Map<string, Place[]>();
  for (const { relativePath, occurrences, positionEncoding } of readIndex(bytes).documents) {
    const file = toFile(relativePath);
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
      const places = remember(symbol.startsWith('local ') ? locals : globals, symbol, () => []);
      const isDefinition = (symbolRoles & SymbolRole.Definition) !== 0;
      if (isDefinition) places.push({ file, line, column });
      said.push({ line, column, end, isDefinition, places });
    }
  }
  return answers;
}
