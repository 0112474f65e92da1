import type { BlindSpot, Diagnostic, Edge, FactName, NameIndex, Span } from '../model/index.js';
import type { Values } from '../process/index.js';
import type { Census } from './census.js';
import type { Sources } from './sources.js';

export interface CompilerOptions {
  /** The toolchain that a command's option asks for, ahead of any in a config. */
  toolchain?: string;
  /** How much of the toolchain's version `identify` gives. Default: `patch`. */
  versionHash?: 'patch' | 'minor';
  /** Whether to use the parse cache. Default: true. */
  cache?: boolean;
  /** Called as files are added to the work, and as they are done. */
  onProgress?: (change: { added?: number; done?: number }) => void;
}

/** What a compiler knows of a fixture beyond its facts. */
export interface Insight {
  /** The file of a module, by the name that code in `from` would give it. */
  moduleFile?(name: string, from: string): string | undefined;
  /** The names that `moduleFile` may know a file by, to suggest to a user who mistypes one. */
  moduleNames?(file: string): string[];
  /** For each tolerance, whether an edge that is not true is of that kind. */
  kinship?: Record<
    string,
    (source: string, target: string, trueTargets: readonly string[]) => boolean
  >;
}

/** Something that the compiler refuses in a file that parses, such as a name that is not found. */
export interface CompileError {
  file: string;
  /** The byte of the file that the compiler points to. */
  offset: number;
  /** It holds no line and no path, so it is the same after a cut elsewhere. */
  message: string;
}

export interface Derivation {
  /** The nodes of the graph, sorted. */
  files: string[];
  edges: Edge[];
  /** Where edges may be lacking. The graph lists them among its diagnostics too. */
  blindSpots: BlindSpot[];
  diagnostics: Diagnostic[];
  /** Only if it was asked for references. */
  references?: NameIndex;
  /** All of them, while `sources.isPartial`. The shrinker makes no cut that adds one. */
  compileErrors?: CompileError[];
  /** For the user. They are no part of the graph. */
  warnings: string[];
  insight(): Insight;
}

export interface Definition {
  /** With the classes and functions around it, such as `Box.open`. */
  name: string;
  kind: 'class' | 'function' | 'variable';
  line: number;
  endLine: number;
}

export interface Statement extends Span {
  /** The lists of statements directly inside it. */
  blocks: Statement[][];
  /** What takes its place if it breaks and cannot simply go, such as a `throw` for a `return`. */
  standIn?: string;
}

export interface Outline {
  definitions: Definition[];
  statements: Statement[];
  /** The same for files that differ only in names and values. */
  shape: string;
  /** It parses, but has a statement where none can run, such as `return` outside a function. */
  hasMisplaced: boolean;
}

export interface ToolValues {
  values: Values;
  /** Files that a scratch copy needs for them, by their paths in it. A function is given its folder. */
  files?: Record<string, string | ((root: string) => string)>;
}

/** A language's toolchain. The fixtures of a run share one, and use it side by side. */
export interface Compiler<Settings = object> {
  /** The implementation and version, in the same words on every system. It enters the hash. */
  identify(sources: Sources<Settings>): Promise<string> | string;
  /** What was chosen and why. */
  explain(sources: Sources<Settings>): Promise<Explanation> | Explanation;
  derive(sources: Sources<Settings>, kinds: readonly FactName[]): Promise<Derivation> | Derivation;
  /** A source file's text as the compiler decodes it, or that of one cell of a notebook. */
  readText(sources: Sources<Settings>, file: string, cell?: number): Promise<string> | string;
  outline(sources: Sources<Settings>, file: string): Promise<Outline> | Outline;
  /** The values of the language's placeholders. Those that are not in `names` may be left out. */
  toolValues(
    sources: Sources<Settings>,
    names: ReadonlySet<string>,
  ): Promise<ToolValues> | ToolValues;
  /** Only of a language that has `stateKinds`. */
  census?(sources: Sources<Settings>, isWanted: (file: string) => boolean): Promise<Census>;
  close(): Promise<void> | void;
}

export interface Explanation {
  version: string;
  path?: string;
  reason: string;
}
