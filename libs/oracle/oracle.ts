import {
  toGraph,
  type Compiler,
  type CompilerOptions,
  type Derivation,
  type Language,
  type Outline,
  type ToolValues,
} from '../language/index.js';
import {
  blindSpotWarnings,
  InputError,
  remember,
  type FactName,
  type Graph,
  type LanguageNames,
} from '../model/index.js';
import { refuseStrayLanguage, unreadSources } from './other-languages.js';
import { addFrozenCalls } from './frozen-calls.js';
import { addFrozenEdges } from './frozen.js';
import { readOverrides } from './load.js';
import { isManual, writtenEdges } from './manual.js';
import { mergeOverrides, type ManualReport } from './overrides.js';
import { mergeReferences, refuseWithoutReferences } from './references.js';
import type { Subject } from './subject.js';

export interface Generation {
  graph: Graph;
  /** Only if they were asked for. */
  references?: LanguageNames;
  manual: ManualReport;
  warnings: string[];
}

export interface Wanted {
  references?: boolean;
}

export interface OracleOptions extends Pick<CompilerOptions, 'cache' | 'onProgress'> {
  /** What is asked of one language's toolchain, by the name of the language. */
  toolchains?: Readonly<Record<string, Pick<CompilerOptions, 'toolchain' | 'versionHash'>>>;
}

/** The compilers of one run, opened on first use and shared between its fixtures. */
export class Oracle {
  readonly #options: OracleOptions;
  readonly #compilers = new Map<Language, Promise<Compiler>>();

  constructor(options: OracleOptions = {}) {
    this.#options = options;
  }

  compilerFor({ language }: Subject): Promise<Compiler> {
    const { toolchains, ...shared } = this.#options;
    return remember(this.#compilers, language, async () =>
      language.open({ ...shared, ...toolchains?.[language.name] }),
    );
  }

  async identify(subject: Subject): Promise<string> {
    return (await this.compilerFor(subject)).identify(subject);
  }

  async readText(subject: Subject, file: string, cell?: number): Promise<string> {
    return (await this.compilerFor(subject)).readText(subject, file, cell);
  }

  async outline(subject: Subject, file: string): Promise<Outline> {
    return (await this.compilerFor(subject)).outline(subject, file);
  }

  async toolValues(subject: Subject, names: Iterable<string>): Promise<ToolValues> {
    return (await this.compilerFor(subject)).toolValues(subject, new Set(names));
  }

  /** The compiler's own word, before any frozen edge or override. */
  async derive(subject: Subject, { references }: Wanted = {}): Promise<Derivation> {
    if (references) refuseWithoutReferences(subject);
    const kinds: FactName[] = references ? ['edges', 'references'] : ['edges'];
    const derivation = await (await this.compilerFor(subject)).derive(subject, kinds);
    return {
      ...derivation,
      blindSpots: [...derivation.blindSpots, ...unreadSources(subject)],
    };
  }

  /** Derives the facts and merges the overrides. It writes nothing in the fixture. */
  async generate(subject: Subject, wanted?: Wanted): Promise<Generation> {
    const overrides = readOverrides(subject);
    return this.merge(subject, await this.derive(subject, wanted), overrides);
  }

  /** Joins what is frozen and the overrides to what the compiler derived. */
  async merge(
    subject: Subject,
    derived: Derivation,
    overrides = readOverrides(subject),
  ): Promise<Generation> {
    if (isManual(subject)) {
      const graph = toGraph(subject.language, { ...derived, edges: writtenEdges(subject) });
      return { graph, manual: { derived: [], notDerived: [] }, warnings: derived.warnings };
    }
    const withEdges = await addFrozenEdges(this, subject, derived);
    const derivation = await addFrozenCalls(this, subject, withEdges);
    const { edges, manual, warnings } = mergeOverrides(subject, derivation.edges, overrides);
    const { files } = derivation;
    if (edges.length === 0) refuseStrayLanguage(subject);
    if (files.length === 0) {
      warnings.push(
        'No source file is selected, so nothing is derived. Check "include" and "exclude".',
      );
    }
    const unportable = files.find((file) => file.includes('\\'));
    if (unportable)
      throw new InputError(
        `${unportable}: a backslash in a stored path means a folder. Rename the file, or add it to "exclude".`,
      );
    const graph = toGraph(subject.language, { ...derivation, edges });
    const blind = blindSpotWarnings(graph.blindSpots, subject.config.allowUnread);
    const { references, warnings: idle } = mergeReferences(derivation, graph, overrides);
    return {
      graph,
      references,
      manual,
      warnings: [...derivation.warnings, ...warnings, ...idle, ...blind],
    };
  }

  async close(): Promise<void> {
    // One that failed to open has said so to the fixtures that needed it.
    const opened = await Promise.allSettled(this.#compilers.values());
    await Promise.all(opened.map(async (one) => one.status === 'fulfilled' && one.value.close()));
  }
}

export async function withOracle<Result>(
  options: OracleOptions,
  use: (oracle: Oracle) => Promise<Result>,
): Promise<Result> {
  const oracle = new Oracle(options);
  try {
    return await use(oracle);
  } finally {
    await oracle.close();
  }
}
