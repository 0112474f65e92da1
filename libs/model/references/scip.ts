// The names as a SCIP index. Loading the protocol takes time, so only its format does.
import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import * as scip from '@c4312/scip/scip_pb.js';
import type { LanguageNames } from './document.js';
import {
  isResolved,
  type Definition,
  type DefinitionKind,
  type FileNames,
  type Role,
} from './names.js';

export interface IndexOrigin {
  tool: { name: string; version: string };
  /** The URL of the folder that the paths start at. */
  projectRoot: string;
}

const { SymbolRole, SymbolInformation_Kind: Kind } = scip;

const KINDS: Record<DefinitionKind, scip.SymbolInformation_Kind> = {
  module: Kind.Module,
  class: Kind.Class,
  function: Kind.Function,
  method: Kind.Method,
  field: Kind.Field,
  variable: Kind.Variable,
  parameter: Kind.Parameter,
  type: Kind.Type,
};

const ROLE_BITS: Partial<Record<Role, number>> = {
  import: SymbolRole.Import,
  write: SymbolRole.WriteAccess,
};

const escape = (name: string): string =>
  /^[\w+$-]+$/.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;

/** The file is a namespace, and the rest of the id is one descriptor in it. */
function symbolOf({ id, file, kind }: Definition): string {
  const own = id.slice(file.length + 1);
  const suffix = /class|type/.test(kind) ? '#' : /function|method/.test(kind) ? '().' : '.';
  return `fixture-oracle . . . ${escape(file)}/${own && escape(own) + suffix}`;
}

const rangeOf = ({ line, column }: { line: number; column: number }, name: string): number[] => [
  line - 1,
  column - 1,
  column - 1 + [...name].length,
];

function toDocument(
  { file, definitions, uses }: FileNames,
  language: string,
): MessageInitShape<typeof scip.DocumentSchema> {
  const occurrences = [
    ...definitions.map((one) => ({
      range: rangeOf(one, one.spelling),
      symbol: symbolOf(one),
      symbolRoles: SymbolRole.Definition,
    })),
    ...uses.flatMap((use) =>
      (isResolved(use.answer) ? use.answer.targets : []).map((target) => ({
        range: rangeOf(use, use.name),
        symbol: symbolOf(target),
        symbolRoles: ROLE_BITS[use.role] ?? SymbolRole.ReadAccess,
      })),
    ),
  ];
  return {
    language,
    relativePath: file,
    positionEncoding: scip.PositionEncoding.UTF32CodeUnitOffsetFromLineStart,
    occurrences: occurrences.sort(
      ({ range: left }, { range: right }) => left[0]! - right[0]! || left[1]! - right[1]!,
    ),
    symbols: definitions.map((one) => ({
      symbol: symbolOf(one),
      displayName: one.spelling || one.name,
      kind: KINDS[one.kind],
      relationships: one.overrides?.map((base) => ({
        symbol: symbolOf(base),
        isImplementation: true,
      })),
    })),
  };
}

/** Messages that follow each other are read as one, so each document is a piece of its own. */
export function* serializeScip(
  { language, files }: LanguageNames,
  { tool: toolInfo, projectRoot }: IndexOrigin,
): Generator<Uint8Array> {
  const encode = (part: MessageInitShape<typeof scip.IndexSchema>): Uint8Array =>
    toBinary(scip.IndexSchema, create(scip.IndexSchema, part));
  yield encode({
    metadata: { toolInfo, projectRoot, textDocumentEncoding: scip.TextEncoding.UTF8 },
  });
  for (const names of files) yield encode({ documents: [toDocument(names, language)] });
}
