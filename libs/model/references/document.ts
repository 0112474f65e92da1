// `references.json`. A big fixture's is longer than a string can be, so it is given in pieces.
import { remember } from '../collections.js';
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

export function toDefinitionRecord(definition: Definition): DefinitionRecord {
  const { id, name, kind, file, line, column, overrides } = definition;
  return { id, name, kind, file, line, column, overrides: overrides && idsOf(overrides) };
}

export const toAnswerFields = ({
  targets,
  via,
  basis,
  isVirtual,
}: Resolved): Pick<ReferenceRecord, 'targets' | 'via' | 'basis' | 'virtual'> => ({
  targets: idsOf(targets),
  via: via.map(({ file, line, column, name }) => ({ file, line, column, name })),
  basis,
  virtual: isVirtual || undefined,
});

/** A file's rows of one list. `rest` gives what follows the name, or nothing for another list's. */
function useRows(
  { file, uses }: FileNames,
  rest: (use: Use, quote: (text: string | null) => string) => string | undefined,
): string[] {
  const quoted = new Map<string | null, string>();
  const quote = (text: string | null): string => {
    const known = quoted.get(text);
    return known ?? remember(quoted, text, () => JSON.stringify(text));
  };
  const head = `{"file":${quote(file)},"line":`;
  const rows: string[] = [];
  for (const use of uses) {
    const tail = rest(use, quote);
    if (tail !== undefined)
      rows.push(`${head}${use.line},"column":${use.column},"name":${quote(use.name)}${tail}`);
  }
  return rows;
}

function referenceRows(names: FileNames): string[] {
  const texts = new Map<Resolved, string>();
  return useRows(names, ({ container, role, answer }, quote) => {
    if (!isResolved(answer)) return undefined;
    const fields =
      texts.get(answer) ??
      remember(texts, answer, () => JSON.stringify(toAnswerFields(answer)).slice(1));
    return `,"container":${quote(container)},"role":"${role}",${fields}`;
  });
}

const LISTS: Record<string, (names: FileNames) => string[]> = {
  definitions: ({ definitions }) =>
    definitions.map((one) => JSON.stringify(toDefinitionRecord(one))),
  references: referenceRows,
  external: (names) => useRows(names, ({ answer }) => ('isExternal' in answer ? '}' : undefined)),
  unknown: (names) =>
    useRows(names, ({ answer }) =>
      'reason' in answer ? `,"reason":"${answer.reason}"}` : undefined,
    ),
};

function* listPieces<Part>(
  name: string,
  parts: readonly Part[],
  rowsOf: (part: Part) => string[],
): Generator<string> {
  let before = '';
  yield `,\n  "${name}": [`;
  for (const part of parts) {
    const rows = rowsOf(part);
    if (rows.length === 0) continue;
    yield `${before}\n    ${rows.join(',\n    ')}`;
    before = ',';
  }
  yield before ? '\n  ]' : ']';
}

/** The JSON text, with one row on each line. */
export function* serializeReferences(names: LanguageNames): Generator<string> {
  yield `{\n  "version": 1,\n  "language": ${JSON.stringify(names.language)}`;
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
