import {
  linkWarnings,
  type Compiler,
  type CompilerOptions,
  type Derivation,
  type Language,
  type Outline,
  type ToolValues,
} from '../language/index.js';
import { EDGES, InputError, remember, sortDiagnostics, type Graph } from '../model/index.js';
import { addFrozenEdges } from './frozen.js';
import { readOverrides } from './load.js';
import { mergeOverrides, type ManualReport } from './overrides.js';
import { detectionWarnings, type Subject } from './subject.js';

export interface Generation {
  graph: Graph;
  manual: ManualReport;
  warnings: string[];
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

  async readText(subject: Subject, file: string): Promise<string> {
    return (await this.compilerFor(subject)).readText(subject, file);
  }

  async outline(subject: Subject, file: string): Promise<Outline> {
    return (await this.compilerFor(subject)).outline(subject, file);
  }

  async toolValues(subject: Subject, names: Iterable<string>): Promise<ToolValues> {
    return (await this.compilerFor(subject)).toolValues(subject, new Set(names));
  }

  /** The compiler's own word, before any frozen edge or override. */
  async derive(subject: Subject): Promise<Derivation> {
    const derivation = await (await this.compilerFor(subject)).derive(subject, [EDGES.name]);
    const links = linkWarnings(subject, subject.language.files.extensions);
    return { ...derivation, warnings: [...derivation.warnings, ...links] };
  }

  /** Derives the edges and merges the overrides. It writes nothing in the fixture. */
  async generate(subject: Subject): Promise<Generation> {
    const overrides = readOverrides(subject);
    return this.merge(subject, await this.derive(subject), overrides);
  }

  /** Joins the frozen edges and the overrides to what the compiler derived. */
  async merge(
    subject: Subject,
    derived: Derivation,
    overrides = readOverrides(subject),
  ): Promise<Generation> {
    const derivation = await addFrozenEdges(this, subject, derived);
    const { edges, manual, warnings } = mergeOverrides(subject, derivation.edges, overrides);
    const { files, diagnostics } = derivation;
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
    warnings.push(...detectionWarnings(subject));
    const { name: language } = subject.language;
    return {
      graph: { version: 1, language, files, edges, diagnostics: sortDiagnostics(diagnostics) },
      manual,
      warnings: [...derivation.warnings, ...warnings],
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
