// `references.json`. A big fixture's is longer than a string can be, so it is given in pieces.
import type { Diagnostic } from '../edge.js';
import {
  isResolved,
  type Definition,
  type DefinitionKind,
  type FileNames,
  type NameIndex,
  type Position,
  type Reason,
  type Resolved,
  type Role,
  type Use,
  type Written,
} from './names.js';

export interface DefinitionRecord extends Position {
  /** It holds no line number, so it survives an edit. */
  id: string;
  name: string;
  kind: DefinitionKind;
  /** The ids of the members of bases that it stands in front of. */
  overrides?: string[];
}

export interface ReferenceRecord extends Written {
  container: string | null;
  role: Role;
  /** The ids of definitions. Any of them is right. */
  targets: string[];
  /** The imports and re-exports on the way, the nearest first. */
  via: Written[];
  basis: Resolved['basis'];
  /** A definition that `overrides` a target, directly or not, is right too. */
  virtual?: true;
}

export interface UnknownRecord extends Written {
  reason: Reason;
}

export interface References {
  version: 1;
  language: string;
  definitions: DefinitionRecord[];
  references: ReferenceRecord[];
  external: Written[];
  unknown: UnknownRecord[];
  diagnostics: Diagnostic[];
}

export type LanguageNames = NameIndex & { language: string };

const idsOf = (definitions: readonly Definition[]): string[] => definitions.map(({ id }) => id);

// Rows are put together as text, since a million objects take seconds to make and to stringify.
const NEEDS_ESCAPES = /[^ !#-[\]-\uD7FF]/;

const quote = (text: string): string =>
  NEEDS_ESCAPES.test(text) ? JSON.stringify(text) : `"${text}"`;

/** `+` would give a tree of parts, which is walked again for each row that holds it. */
const flat = (...parts: string[]): string => parts.join('');

const placeText = (file: string, { line, column }: Omit<Position, 'file'>): string =>
  `"file":${file},"line":${line},"column":${column}`;

function definitionRows({ file, definitions }: FileNames): string[] {
  const quoted = quote(file);
  return definitions.map((one) => {
    const bases = one.overrides ? `,"overrides":${JSON.stringify(idsOf(one.overrides))}` : '';
    return `{"id":${quote(one.id)},"name":${quote(one.name)},"kind":"${one.kind}",${placeText(quoted, one)}${bases}}`;
  });
}

/** A file's rows of one list. `rest` gives what follows the name, or nothing for another list's. */
function useRows({ file, uses }: FileNames, rest: (use: Use) => string | undefined): string[] {
  const start = flat('{"file":', quote(file), ',"line":');
  const names = new Map<string, string>();
  const rows: string[] = [];
  for (const use of uses) {
    const tail = rest(use);
    if (tail === undefined) continue;
    let name = names.get(use.name);
    if (name === undefined) names.set(use.name, (name = flat(',"name":', quote(use.name))));
    rows.push(`${start}${use.line},"column":${use.column}${name}${tail}`);
  }
  return rows;
}

function answerText({ targets, via, basis, isVirtual }: Resolved): string {
  const steps = via.map(
    (step) => `{${placeText(quote(step.file), step)},"name":${quote(step.name)}}`,
  );
  const ids = targets.map(({ id }) => quote(id));
  const end = isVirtual ? ',"virtual":true}' : '}';
  return flat(
    '","targets":[',
    ids.join(),
    '],"via":[',
    steps.join(),
    '],"basis":"',
    basis,
    '"',
    end,
  );
}

function referenceRows(names: FileNames): string[] {
  const texts = new Map<Resolved, string>();
  let last: { container: string | null; text: string } | undefined;
  return useRows(names, ({ container, role, answer }) => {
    if (!isResolved(answer)) return undefined;
    if (last?.container !== container)
      last = { container, text: flat(',"container":', JSON.stringify(container), ',"role":"') };
    let text = texts.get(answer);
    if (text === undefined) texts.set(answer, (text = answerText(answer)));
    return last.text + role + text;
  });
}

const LISTS: Record<string, (names: FileNames) => string[]> = {
  definitions: definitionRows,
  references: referenceRows,
  external: (names) => useRows(names, ({ answer }) => ('isExternal' in answer ? '}' : undefined)),
  unknown: (names) =>
    useRows(names, ({ answer }) =>
      'reason' in answer ? `,"reason":"${answer.reason}"}` : undefined,
    ),
};

// A longer string would go to the part of the heap that is slow to collect.
const PIECE_LENGTH = 60_000;

function* listPieces<Part>(
  name: string,
  parts: readonly Part[],
  rowsOf: (part: Part) => string[],
): Generator<string> {
  let [piece, before] = [`,\n  "${name}": [`, '\n    '];
  for (const part of parts) {
    for (const row of rowsOf(part)) {
      piece += before + row;
      before = ',\n    ';
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
    }
  }
  yield piece + (before.startsWith(',') ? '\n  ]' : ']');
}

/** The JSON text, with one row on each line. */
export function* serializeReferences(names: LanguageNames): Generator<string> {
  yield `{\n  "version": 1,\n  "language": ${quote(names.language)}`;
  for (const [name, rowsOf] of Object.entries(LISTS)) yield* listPieces(name, names.files, rowsOf);
  yield* listPieces('diagnostics', names.diagnostics, (one) => [JSON.stringify(one)]);
  yield '\n}\n';
}

/** The value that `serializeReferences` gives the text of. */
export function toReferences({ language, files, diagnostics }: LanguageNames): References {
  const lists = Object.entries(LISTS).map(([name, rowsOf]) => [
    name,
    files.flatMap((names) => JSON.parse(`[${rowsOf(names).join()}]`) as unknown[]),
  ]);
  return { version: 1, language, ...Object.fromEntries(lists), diagnostics } as References;
}
