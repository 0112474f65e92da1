import type { FactName, Provenance } from '../model/index.js';
import type { Compiler, CompilerOptions } from './compiler.js';
import type { Runtime, Scenarios } from './running.js';
import type { Sources } from './sources.js';

/** It goes up when a language that was written for the last one would no longer work. */
export const API_VERSION = 1;

/** The language of a fixture that has no oracle. Its `expected.json` is its truth. */
export const MANUAL = 'manual';

/** A zod object. Only this much of it is named, so that one from any copy of zod 4 fits. */
export interface SettingsSchema<Settings> {
  readonly shape: object;
  parse(value: unknown): Settings;
}

export interface LanguageFiles {
  /** How the names of its source files end, such as `.lua`. */
  extensions: readonly string[];
  /** How the names of files end that hold its code among other things. `embeddedSources` reads them. */
  embedded?: readonly string[];
  /** How the names of files end that can import its sources, and that it cannot read. */
  unread?: readonly string[];
  /** How the names of other files end that decide what a name resolves to. They are hashed too. */
  manifests?: readonly string[];
  /** The names of source files that stand for their folder, such as `init.lua`. */
  folderModules?: readonly string[];
  /** Folders that hold no sources. They are neither listed nor hashed. */
  skipped?: {
    /** The names of folders with installed or built code. */
    folders?: readonly string[];
    /** The names of folders that running the code leaves behind. */
    caches?: readonly string[];
    /** The names of files that mark their folder as an installed environment. */
    markers?: readonly string[];
  };
}

/** A tool's declaration, as in `oracle.tools.json`. It runs on this language alone. */
export interface Preset {
  command: string[];
  version?: string[];
  format?: string;
  output?: string;
  env?: Record<string, string>;
  exitCodes?: number[];
  portable?: boolean;
}

/** A preset of a language that has references may declare all that a tool for them can. */
export interface ReferencePreset extends Preset {
  facts?: FactName[];
  tolerate?: string[];
  ignoreProvenance?: string[];
  files?: Record<string, string>;
  settings?: Record<string, unknown>;
  initializationOptions?: Record<string, unknown>;
  settle?: number;
  noAnswer?: string[];
}

/** One run of a preset's tool. */
export interface PresetRun {
  /** The scratch copy of the fixture. */
  root: string;
  /** For files that are not to be in that copy. */
  spareFolder: string;
  /** The arguments that the user added. */
  args: readonly string[];
}

export interface PresetAdditions {
  args?: string[];
  env?: Record<string, string>;
}

/** A preset that comes with this package can do what no declaration can. */
export interface KnownPreset extends ReferencePreset {
  setUp?: (run: PresetRun) => PresetAdditions;
  /** Matches the inherited variables that would steer the tool, and that no hash holds. */
  hiddenVariables?: RegExp;
  /** A package without which the tool passes over `files` in silence. `command` prints a `line` on it. */
  need?: { files: RegExp; command: string[]; line: RegExp; lacking: RegExp; problem: string };
}

/** What scoring references needs to know of a language. */
export interface Naming {
  /** What the Language Server Protocol calls a file, by how its name ends. Default: the language. */
  languageIds?: Readonly<Record<string, string>>;
  /** The names of the methods that calling a class runs. */
  constructors: readonly string[];
  /** The names of the methods that calling an instance runs. */
  callMethods: readonly string[];
  /** Matches the start of a function, or of the type of one, that has no name. */
  signature?: RegExp;
  /** Whether a line is in a branch that a type checker may leave out. */
  isUnchecked?: (lines: readonly string[], line: number) => boolean;
  /** How the names of files end that hold only declarations. */
  stubs: readonly string[];
}

/** What decides a graph besides the sources and the manifests. Finding it starts no process. */
export interface LanguageInputs {
  /** Equal, as JSON, for fixtures that get the same toolchain. They share one fingerprint. */
  choice?: unknown;
  /** The absolute paths of files, present or not, that can change that choice or `configs`. */
  choiceFiles?: string[];
  /** Other files of the fixture that count by being there. */
  namedFiles?: string[];
  /** The names of the installed npm packages that the toolchain is made of. */
  packages?: string[];
  /** The text of each other file that is read, in order, by its absolute path. */
  configs?: ReadonlyMap<string, string>;
}

/** Two tiny files. The first depends on the second. */
export interface Control {
  importer: { file: string; text: string };
  imported: { file: string; text: string };
}

/** What a language tells the shrinker. */
export interface Shrinking<Settings = object> {
  /** What stands in a block that has lost its last statement, if it cannot be empty. */
  emptyBlock?: string;
  /** Pairs that could be added, at or above `folder`, the plainest first. `mark` ends their names. */
  controls?(sources: Sources<Settings>, folder: string, mark: string): Control[];
  /** New texts for the files that lean on others outside the sources, so that a copy can move. */
  selfContained?(sources: Sources<Settings>): Promise<Map<string, string>>;
  /** Its settings, without entries that match nothing in these sources. Default: all of them. */
  fitConfig?(sources: Sources<Settings>): Partial<Settings>;
  /** The settings that choose the toolchain. A path in one is not copied to a shrunk fixture. */
  toolchainSettings?: readonly string[];
}

/** All that is known about a language. Keep it light: `open` loads what is slow to load. */
export interface Language<Settings = object> {
  apiVersion: typeof API_VERSION;
  /** As `"language"` in a config gives it. */
  name: string;
  /** Its own keys of the config. */
  settings: SettingsSchema<Settings>;
  files: LanguageFiles;
  /** The ways in which its files depend on each other, strongest first. */
  provenances: readonly Provenance[];
  /** The kinds of near miss that a tool may `tolerate`. `Insight.kinship` tells each. */
  tolerances: readonly string[];
  /** The names that a tool's command may hold in braces. `Compiler.toolValues` fills them in. */
  placeholders: readonly string[];
  presets: Readonly<Record<string, Preset>>;
  /** Globs of the files that it runs or reads without importing them. They are hashed. */
  codeFiles: readonly string[];
  inputs(sources: Sources<Settings>): LanguageInputs | Promise<LanguageInputs>;
  open(options: CompilerOptions): Compiler<Settings> | Promise<Compiler<Settings>>;
  shrinking?: Shrinking<Settings>;
}

/** A language in the registry. One that comes with this package may do more than a package's. */
export interface KnownLanguage<Settings = object> extends Language<Settings> {
  /** Git patterns for the hashed files outside fixtures, which need LF line ends too. */
  workspaceFiles?: readonly string[];
  /** Its compiler can be asked for references. */
  hasReferences?: boolean;
  naming?: Naming;
  /** The program that gives its references, if users know that as a tool. It is never scored. */
  truthProgram?: string;
  presets: Readonly<Record<string, KnownPreset>>;
  /** The kinds of process-wide state that `Compiler.census` finds writes to. */
  stateKinds?: readonly string[];
  runtime?: Runtime;
  scenarios?: Scenarios<Settings>;
  /** The settings that make nodes of more kinds of file. A new fixture has them on. */
  startingSettings?: Readonly<Record<string, true>>;
  /** Other files of the fixture whose names, and not contents, decide the graph. */
  sensedFiles?(sources: Sources<Settings>): Promise<string[]>;
  /** Of a language package. */
  code?: LanguageCode;
}

/** The code of a language package, as a cache needs it. */
export interface LanguageCode {
  digest: string;
  /** The absolute paths of its files and folders, installed or not. */
  paths: string[];
  /** The names of the installed packages that it is made of. */
  packages: string[];
}
