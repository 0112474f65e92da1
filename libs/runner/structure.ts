import type { AllowlistRow, Tolerance } from '../fixture/index.js';
import type { SyntaxProblem } from './errors.js';

export interface Definition {
  /** With the classes and functions around it, such as `Box.open`. */
  name: string;
  kind: 'class' | 'function' | 'variable';
  line: number;
  endLine: number;
}

/** Offsets are in the file's bytes. */
export interface Statement {
  start: number;
  end: number;
  /** The lists of statements directly inside it. */
  blocks: Statement[][];
}

export interface Outline {
  definitions: Definition[];
  statements: Statement[];
  /** The same for files that differ only in names and values. */
  shape: string;
  /** It parses, but has a statement where none can run, such as `return` outside a function. */
  hasMisplaced: boolean;
}

/** What a compiler knows of a fixture beyond its edges. */
export interface Insight {
  /** The file of a module, by the name that code in `from` would give it. */
  moduleFile(name: string, from: string): string | undefined;
  /** Whether the source imports that file, though it is of a kind that the compiler does not read. */
  importsAsset?(source: string, target: string): boolean;
  /** Whether an edge that is not true is of each kind. `imported` are the source's true targets. */
  kinship: Record<
    Tolerance,
    (source: string, target: string, imported: readonly string[]) => boolean
  >;
}

/** Two tiny files. The first imports the second. */
export interface Control {
  importer: { file: string; text: string };
  imported: { file: string; text: string };
}

/** One write to state that the whole process shares. */
export interface StateWrite {
  file: string;
  line: number;
  container: string | null;
  kind: AllowlistRow['kind'];
  form: string;
  place: 'module' | 'function' | 'wide-fixture';
  /** It is in a `finally`. */
  restores: boolean;
  /** The keys that it assigns. `null` is one that is unknown, or any other change. */
  keys: (string | null)[];
  /** It puts a folder on the search path that is a root already. */
  addsRoot: boolean;
}

export interface Census {
  files: string[];
  writes: StateWrite[];
  problems: SyntaxProblem[];
}
