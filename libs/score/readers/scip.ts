import { fromBinary } from '@bufbuild/protobuf';
import { configureTextEncoding, getTextEncoding } from '@bufbuild/protobuf/wire';
import { IndexSchema, SymbolRole, type Index } from '@c4312/scip/scip_pb.js';
import { groupBy, InputError, type Pair } from '../../model/index.js';
import { OUTPUT } from './json.js';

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
