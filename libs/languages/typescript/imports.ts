// Every place where a file names another, with the provenance that the compiler gives it.
import { groupBy } from '../../model/index.js';
import { addedImports, loadingStatements } from './emit.js';
import { stillLoads } from './facts/erasure.js';
import type { Directive, FileFacts, Naming, Sites } from './facts/facts.js';
import { Meanings } from './facts/meanings.js';
import type { Shelf } from './facts/shelf.js';
import { readFacts } from './facts/sites.js';
import type { ProvenanceName } from './provenances.js';
import type { Questions } from './questions.js';
import type { Resolver, Targets } from './resolver.js';
import { isRelative } from './specifiers.js';

export interface Import extends Naming {
  file: string;
  targets: Targets;
  /** It is a `/// <reference>` line. */
  isReference?: boolean;
}

export interface FileImports extends Pick<Sites, 'computed' | 'globs'> {
  imports: Import[];
}

export type ProvenanceOf = (site: Import) => ProvenanceName;

export class Imports {
  readonly #shelf: Shelf;
  readonly #resolver: Resolver;
  readonly #questions: Questions;
  readonly #bound: readonly string[];
  #known: Meanings | undefined;

  /** `bound` are the nodes that a program can hold. */
  constructor(shelf: Shelf, resolver: Resolver, questions: Questions, bound: readonly string[]) {
    this.#shelf = shelf;
    this.#resolver = resolver;
    this.#questions = questions;
    this.#bound = bound;
  }

  /** Resolves what the nodes name. The provenances are those of imports that are not erased. */
  read(nodes: ReadonlyMap<string, FileFacts>): Map<string, FileImports> {
    const resolver = this.#resolver;
    const entries = [...nodes];
    const reread = this.#questions.ask(
      'calls',
      new Map(
        entries.filter(([, facts]) => this.#mayMisread(facts)).map(([file]) => [file, [file]]),
      ),
      (module, planned) =>
        readFacts(module, resolver.optionsOf(module.file), () => planned.program.getTypeChecker()),
    );
    const hasOwnRuntime = ([file, { namings }]: (typeof entries)[number]): boolean =>
      namings.some((one) => one.by === 'jsx' && resolver.resolve(one, file).read !== undefined);
    const added = this.#questions.ask(
      'jsx',
      new Map(entries.filter(hasOwnRuntime).map(([file]) => [file, []])),
      (module, planned) => planned.following(module, (program) => addedImports(program, module)),
    );

    return new Map(
      entries.map(([file, own]) => {
        const { directives, namings, computed, globs } = reread.get(file) ?? own;
        const imports = [
          ...directives.flatMap((one) => this.#referenced(one, file)),
          ...namings
            .flatMap((one) => (one.by === 'jsx' ? withAdded(one, added.get(file) ?? []) : one))
            .map((one) => ({ ...one, file, targets: resolver.resolve(one, file) })),
        ];
        return [file, { imports, computed, globs }];
      }),
    );
  }

  /** Tells the provenance of each of these. An import that nobody asks about needs no checker. */
  judge(sites: readonly Import[]): ProvenanceOf {
    const loads = new Map<Import, boolean | undefined>();
    for (const site of sites.filter(({ erasable }) => erasable)) {
      const { file } = site;
      loads.set(site, stillLoads(site, file, this.#meanings(), this.#resolver.optionsOf(file)));
    }
    const open = [...loads.keys()].filter((site) => loads.get(site) === undefined);
    const targetsOf = (own: Import[]): string[] =>
      own.flatMap((site) => this.#shelf.targetOf(site, site.file) ?? []);
    const loading = this.#questions.ask(
      'loading',
      new Map([...groupBy(open, ({ file }) => file)].map(([file, own]) => [file, targetsOf(own)])),
      (module, planned) => {
        const kept = loadingStatements(planned, module);
        return module.source.statements.flatMap((one, index) => (kept.has(one) ? [index] : []));
      },
    );
    for (const site of open)
      loads.set(site, loading.get(site.file)!.includes(site.erasable!.index));
    return (site) => (loads.get(site) === false ? 'type-hint' : site.provenance);
  }

  #meanings(): Meanings {
    return (this.#known ??= new Meanings(this.#shelf, this.#bound));
  }

  /** Whether another file could change what a name in one of its calls means. */
  #mayMisread({ lookups: { names, isOpen } }: FileFacts): boolean {
    return isOpen || names.some((name) => this.#meanings().augmented.has(name));
  }

  /** One that names a package's types is no concern of the fixture's. */
  #referenced({ to, specifier, mode, line }: Directive, file: string): Import[] {
    const read =
      to === 'path'
        ? this.#resolver.resolveReference(specifier, file)
        : this.#resolver.resolveTypes({ fileName: specifier, resolutionMode: mode }, file);
    if (to === 'types' && read === undefined && !isRelative(specifier)) return [];
    const site = { line, container: null, provenance: 'type-hint' } as const;
    return [{ ...site, file, specifier, targets: { read }, isReference: true }];
  }
}

/** The JSX runtime is loaded only if the emit imports it. */
function withAdded(runtime: Naming, added: readonly string[]): Naming[] {
  return [
    ...(added.includes(runtime.specifier) ? [] : [runtime]),
    ...added.map((specifier) => ({ ...runtime, specifier, provenance: 'module-import' }) as const),
  ];
}
