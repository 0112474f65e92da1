// The names of a fixture: those that define something, and those that mean a definition.
import type { Diagnostic } from '../edge.js';
import { compareText, sortDiagnostics } from '../order.js';

export const DEFINITION_KINDS = [
  'module',
  'class',
  'function',
  'method',
  'field',
  'variable',
  'parameter',
  'type',
] as const;

export const ROLES = ['import', 'call', 'read', 'write', 'type', 'inherit'] as const;

export type DefinitionKind = (typeof DEFINITION_KINDS)[number];
export type Role = (typeof ROLES)[number];

/** Why only running could tell what a name means, each with the words that explain it. */
export const REASONS = {
  receiver: 'it is a member of a value whose class only running shows',
  base: 'a base that is outside the fixture, or is computed, may define it',
  member: 'nothing in the sources gives its owner such a member',
  callee: 'what is called, or which parameters it has, is not known',
  unbound: 'nothing in the sources binds it',
  conditional: 'it is bound in ways that only running can choose between',
  dynamic: 'the code changes what it is bound to in a way that the compiler cannot follow',
  unresolved: 'it comes from an import that does not resolve',
  excluded: 'it is defined in a file that is not read',
  shared: 'it is declared both in the fixture and outside it',
  namespace: 'it is a namespace, which has no file',
  cycle: 'it leads into a cycle',
  'too-deep': 'it is nested too deeply, or leads through too long a chain',
  suppressed: 'an override suppresses its answer',
};

export type Reason = keyof typeof REASONS;

/** Where a name starts. Both numbers start at 1, and a column counts code points. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

/** A name as it is written at a position. */
export interface Written extends Position {
  name: string;
}

export interface Definition extends Position {
  /** It is empty until `indexNames` gives it one. */
  id: string;
  /** With the named things around it, such as `Box.open`. */
  name: string;
  /** The name as it is written at its position. It is empty for a module. */
  spelling: string;
  kind: DefinitionKind;
  /** It belongs to a function, a block or a signature, and not to its module or class. */
  isLocal: boolean;
  /** Where each assignment is a definition: equal for the namesakes of a file that are one variable. */
  scope?: number;
  /** The members of bases that it stands in front of. */
  overrides?: Definition[];
}

export interface Resolved {
  /** Any of them is right. */
  targets: readonly Definition[];
  /** The imports and re-exports on the way, the nearest first. */
  via: readonly Written[];
  /** `rust-analyzer` is second-hand: it follows the compiler's rules, and is another program. */
  basis: 'compiler' | 'rust-analyzer' | 'observed' | 'manual';
  /** A subclass overrides a target, and the receiver may be of that subclass. */
  isVirtual?: boolean;
}

export const EXTERNAL = { isExternal: true } as const;

/** Names with the same answer may share one object, which saves memory and time. */
export type Answer = Resolved | typeof EXTERNAL | { reason: Reason };

export const isResolved = (answer: Answer): answer is Resolved => 'targets' in answer;

/** Whether the toolchain says it, and no run or override. Only that can be shrunk. */
export const isDerived = (answer: Answer): boolean =>
  !isResolved(answer) || (answer.basis !== 'observed' && answer.basis !== 'manual');

/** A name that is not itself a definition. */
export interface Use {
  line: number;
  column: number;
  name: string;
  /** The dotted name of the enclosing function or class, or `null` at the top level. */
  container: string | null;
  role: Role;
  answer: Answer;
}

export interface FileNames {
  file: string;
  /** With the module's own, at line 1, column 1. */
  definitions: Definition[];
  uses: Use[];
}

/** Every name of a fixture. Each target is among the definitions of one of the files. */
export interface NameIndex {
  files: FileNames[];
  /** What was not read for its names, beyond what the graph says. */
  diagnostics: Diagnostic[];
}

export const comparePositions = (
  left: Omit<Position, 'file'>,
  right: Omit<Position, 'file'>,
): number => left.line - right.line || left.column - right.column;

export const describePosition = ({ file, line, column }: Position): string =>
  `${file}:${line}:${column}`;

/** Namesakes get `~2` and on. Locals come last, so that adding one renames no other definition. */
function giveIds({ file, definitions }: FileNames): void {
  const counts = new Map<string, number>();
  for (const isLocal of [false, true]) {
    for (const definition of definitions) {
      if (definition.isLocal !== isLocal) continue;
      const first = definition.spelling === '' && definition.kind === 'module';
      const stem = first ? file : `${file}#${definition.name}`;
      let id = stem;
      // A quoted name can end in an ordinal of its own.
      while (counts.has(id)) {
        counts.set(stem, counts.get(stem)! + 1);
        id = `${stem}~${counts.get(stem)}`;
      }
      counts.set(id, 1);
      definition.id = id;
    }
  }
}

/** Puts the names in the one order that is stored, and gives each definition its id. */
export function indexNames(files: FileNames[], diagnostics: Diagnostic[] = []): NameIndex {
  for (const names of files) {
    names.definitions.sort(comparePositions);
    names.uses.sort(comparePositions);
    giveIds(names);
  }
  return {
    files: files.toSorted((left, right) => compareText(left.file, right.file)),
    diagnostics: sortDiagnostics(diagnostics),
  };
}

export interface NameCounts {
  resolved: number;
  external: number;
  unknown: number;
}

export function countNames({ files }: NameIndex): NameCounts {
  const counts = { resolved: 0, external: 0, unknown: 0 };
  for (const { uses } of files) {
    for (const { answer } of uses)
      counts[isResolved(answer) ? 'resolved' : 'reason' in answer ? 'unknown' : 'external'] += 1;
  }
  return counts;
}
