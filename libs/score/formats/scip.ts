import Pbf from 'pbf';
import type { Pair } from '../../fixture/index.js';
import { groupBy, InputError } from '../../graph/index.js';
import { OUTPUT } from './json.js';

interface Document {
  path: string;
  symbols: { symbol: string; isDefinition: boolean }[];
}

// Field numbers of the SCIP schema.
const INDEX = { metadata: 1, document: 2 };
const DOCUMENT = { path: 1, occurrence: 2 };
const OCCURRENCE = { symbol: 2, roles: 3 };
const DEFINITION_ROLE = 1;

function readDocuments(bytes: Buffer): Document[] | undefined {
  const reader = new Pbf(bytes);
  const readOccurrence = (field: number, found: Document['symbols'][number]): void => {
    if (field === OCCURRENCE.symbol) found.symbol = reader.readString();
    if (field === OCCURRENCE.roles)
      found.isDefinition = (reader.readVarint() & DEFINITION_ROLE) !== 0;
  };
  const readDocument = (field: number, found: Document): void => {
    if (field === DOCUMENT.path) found.path = reader.readString();
    if (field === DOCUMENT.occurrence)
      found.symbols.push(reader.readMessage(readOccurrence, { symbol: '', isDefinition: false }));
  };
  const documents: Document[] = [];
  let hasMetadata = false;
  try {
    reader.readFields((field) => {
      hasMetadata ||= field === INDEX.metadata;
      if (field === INDEX.document)
        documents.push(reader.readMessage(readDocument, { path: '', symbols: [] }));
    }, undefined);
  } catch {
    return undefined;
  }
  const isWhole = reader.pos === bytes.length && documents.every(({ path }) => path);
  return isWhole && (hasMetadata || documents.length > 0) ? documents : undefined;
}

/**
 * A file depends on those that define what it mentions. Indexers seldom set the import role, but
 * they do define a symbol for each module, so an import is a mention like any other.
 */
export function readScip(bytes: Buffer): Pair[] {
  const documents = readDocuments(bytes);
  if (!documents) throw new InputError(`${OUTPUT} is not a whole SCIP index.`);
  const mentions = documents.flatMap(({ path, symbols }) =>
    symbols
      .filter(({ symbol }) => symbol && !symbol.startsWith('local '))
      .map((one) => ({ ...one, path })),
  );
  return [...groupBy(mentions, ({ symbol }) => symbol).values()].flatMap((group) => {
    const homes = new Set(group.filter(({ isDefinition }) => isDefinition).map(({ path }) => path));
    const users = new Set(group.map(({ path }) => path).filter((path) => !homes.has(path)));
    return [...users].flatMap((source) => [...homes].map((target) => ({ source, target })));
  });
}
