import type { Fixture, FixtureConfig, Listing } from '../fixture/index.js';
import type { DerivedEdge, Diagnostic } from '../graph/index.js';
import type { Values } from './placeholders.js';
import type { Census, Control, Insight, Outline } from './structure.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Who asks: a command, or one Nx task with the variables of its own `.env` files. */
export interface Caller {
  environment: Environment;
  cwd: string;
}

/** A fixture with what is in it. */
export interface Sources extends Fixture {
  /** The fixture's own folder, or the checkout of its pinned source. */
  sourceRoot: string;
  listing: Listing;
  caller: Caller;
}

export interface Derivation {
  files: string[];
  edges: DerivedEdge[];
  diagnostics: Diagnostic[];
  warnings: string[];
  insight(): Insight;
}

export interface CompilerOptions {
  /** The interpreter, ahead of any in a config. */
  python?: string;
  /** Whether to use the parse cache. Default: true. */
  cache?: boolean;
  /** How much of an interpreter's version `identify` gives. Default: `patch`. */
  pythonHash?: 'patch' | 'minor';
  /** Called as files are added to the work, and as they are done. */
  onProgress?: (change: { added?: number; done?: number }) => void;
}

/** A language's toolchain, shared by the fixtures of a run. */
export interface Compiler {
  /** The implementation and version, in the same words on every system. It enters Nx's hash. */
  identify(sources: Sources): Promise<string>;
  /** What was chosen and why. */
  explain(sources: Sources): Promise<{ version: string; path?: string; reason: string }>;
  derive(sources: Sources): Promise<Derivation>;

  outline(sources: Sources, file: string, bytes: Buffer): Promise<Outline>;
  /** This language's placeholders among `names`, and files that a scratch copy needs for them. */
  toolValues(
    sources: Sources,
    names: ReadonlySet<string>,
  ): Promise<{ values: Values; files?: Record<string, string> }>;
  census?(sources: Sources, isWanted: (file: string) => boolean): Promise<Census>;
  close(): Promise<void>;
}

/** What decides a graph besides the source files. Finding it starts no process. */
export interface LanguageInputs {
  /** Equal for fixtures that get the same toolchain from the same caller. */
  choice: unknown;
  /** Files, present or not, that can change that choice or which configs are read. */
  choiceFiles: string[];
  /** Other files of the fixture that count by being there. */
  namedFiles: string[];
  /** The text of each config that is read, in order, by its absolute path. */
  configs?: ReadonlyMap<string, string>;
}

export interface Language {
  name: string;
  /** Of its source files, each with its dot. */
  extensions: readonly string[];
  /** Of other files that decide what a name resolves to. */
  dataExtensions?: readonly string[];
  inputs(sources: Sources): LanguageInputs | Promise<LanguageInputs>;
  open(options: CompilerOptions): Compiler;
  /** What stands in a block that has lost its last statement. */
  emptyBlock: string;
  /** Pairs of files that could be added, at or above `folder`. The plainest come first. `mark` ends their names. */
  controls(sources: Sources, folder: string, mark: string): Control[];
  /** New texts for the files that lean on others outside the sources, so that a copy can move. */
  selfContained?(sources: Sources): Promise<Map<string, string>>;
  /** The language's own settings, without entries that match nothing in these sources. */
  fitConfig(sources: Sources): FixtureConfig;
}
