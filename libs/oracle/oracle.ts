import { readOverrides } from '../fixture/index.js';
import { InputError, sortDiagnostics, type Graph } from '../graph/index.js';
import {
  remember,
  type Compiler,
  type CompilerOptions,
  type Derivation,
  type Language,
} from '../runner/index.js';
import { addFrozenEdges } from './frozen.js';
import { mergeOverrides, type ManualReport } from './overrides.js';
import { detectionWarnings, type Subject } from './subject.js';

export interface Generation {
  graph: Graph;
  manual: ManualReport;
  warnings: string[];
}

/** The compilers of one run, opened on first use and shared between its fixtures. */
export class Oracle {
  readonly #options: CompilerOptions;
  readonly #compilers = new Map<Language, Compiler>();

  constructor(options: CompilerOptions = {}) {
    this.#options = options;
  }

  compilerFor({ language }: Subject): Compiler {
    return remember(this.#compilers, language, () => language.open(this.#options));
  }

  /** Derives the edges and merges the overrides. It writes nothing in the fixture. */
  async generate(subject: Subject): Promise<Generation> {
    const overrides = readOverrides(subject);
    return this.merge(subject, await this.compilerFor(subject).derive(subject), overrides);
  }

  /** Joins the frozen edges and the overrides to what the compiler derived. */
  async merge(
    subject: Subject,
    derived: Derivation,
    overrides = readOverrides(subject),
  ): Promise<Generation> {
    const derivation = await addFrozenEdges(this.compilerFor(subject), subject, derived);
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
    await Promise.all([...this.#compilers.values()].map((compiler) => compiler.close()));
  }
}

export async function withOracle<Result>(
  options: CompilerOptions,
  use: (oracle: Oracle) => Promise<Result>,
): Promise<Result> {
  const oracle = new Oracle(options);
  try {
    return await use(oracle);
  } finally {
    await oracle.close();
  }
}
