// The programs for the emit, over the fixture's listing.
import type ts from 'typescript';
import { groupBy, remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { createProgram } from './create-program.js';
import type { Module, Modules } from './modules.js';
import type { Projects } from './projects.js';
import { resolveFromTheEnd, tooDeep, withoutSuggestions } from './re-exports.js';
import { sharePrograms, type Plan } from './shared-programs.js';
import { ANY_OUTPUT_PATH } from './undeclared.js';

const is = loadCompiler();

/** None of these changes which imports an emit keeps. They make it possible, and quick. */
const FOR_EMIT: ts.CompilerOptions = {
  ...ANY_OUTPUT_PATH,
  // Each import then stays the statement that it was.
  module: is.ModuleKind.Preserve,
  moduleResolution: is.ModuleResolutionKind.Bundler,
  // The files are listed in full, since following a long chain of imports would use up the stack.
  noResolve: true,
  noCheck: true,
  noLib: true,
  lib: undefined,
  types: [],
  noEmit: false,
  noEmitOnError: false,
  emitDeclarationOnly: false,
  declaration: false,
  declarationMap: false,
  composite: false,
  incremental: false,
  importHelpers: false,
  rewriteRelativeImportExtensions: false,
  sourceMap: false,
  inlineSourceMap: false,
  outFile: undefined,
};

export class Programs {
  readonly #modules: Modules;
  readonly #projects: Projects;
  readonly #nodes: readonly Module[];
  readonly #needs = new Map<Module, Module[]>();
  #plans: ReadonlyMap<string, Plan<Module>> | undefined;
  readonly #programs = new Map<Plan<Module>, ts.Program>();
  /** Those whose first checker ran out of stack. */
  readonly #deep = new Set<Plan<Module>>();

  constructor(modules: Modules, projects: Projects, nodes: readonly Module[]) {
    this.#modules = modules;
    this.#projects = projects;
    this.#nodes = nodes;
  }

  /** The program of the project that a node belongs to. It is made when it is first asked for. */
  of(module: Module): ts.Program {
    const plan = this.#planOf(module);
    return remember(this.#programs, plan, () => this.#make(plan));
  }

  /** Runs what follows a node's imports to their ends. It may be run again, with a new program. */
  following<Result>(module: Module, work: (program: ts.Program) => Result): Result {
    const [plan, program] = [this.#planOf(module), this.of(module)];
    const checker = program.getTypeChecker();
    try {
      // Then the syntax decides, and no import is followed.
      if (plan.options.verbatimModuleSyntax && !this.#deep.has(plan)) return work(program);
      return withoutSuggestions(checker, module.source, () => {
        if (this.#deep.has(plan)) resolveFromTheEnd(checker, module.source);
        return work(program);
      });
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      // The checker is left halfway, and would take each alias that it was at for a cycle.
      this.#programs.delete(plan);
      if (this.#deep.has(plan)) throw tooDeep(module, this.#modules, cause);
      this.#deep.add(plan);
      return this.following(module, work);
    }
  }

  #planOf({ file }: Module): Plan<Module> {
    this.#plans ??= new Map(
      sharePrograms(this.#eachProject(), ({ source }) => source).flatMap((plan) =>
        plan.own.map((one) => [one.file, plan]),
      ),
    );
    return this.#plans.get(file)!;
  }

  *#eachProject(): Generator<Plan<Module>> {
    for (const [{ options }, own] of groupBy(this.#nodes, ({ file }) => this.#projects.of(file))) {
      const all = new Set(own.filter(({ isUnbound }) => !isUnbound));
      for (const module of all) for (const needed of this.#neededBy(module)) all.add(needed);
      yield { options, files: [...all], own };
    }
  }

  #neededBy(module: Module): Module[] {
    return remember(this.#needs, module, () =>
      [...module.declared.values()].flatMap(({ read }) => this.#modules.imported(read) ?? []),
    );
  }

  #make({ files, options }: Plan<Module>): ts.Program {
    const byPath = new Map(files.map((module) => [module.source.fileName, module]));
    const resolve = (name: ts.Node, path: string): ts.ResolvedModuleFull | undefined => {
      const target = this.#modules.imported(byPath.get(path)?.declared.get(name)?.read);
      return target && { resolvedFileName: target.source.fileName, extension: is.Extension.Ts };
    };
    return createProgram(
      files.map(({ source }) => source),
      { ...options, ...FOR_EMIT },
      {
        getSourceFile: (path) => byPath.get(path)?.source,
        fileExists: (path) => byPath.has(path),
        readFile: () => undefined,
        writeFile: () => {},
        resolveModuleNameLiterals: (names, path) =>
          names.map((name) => ({ resolvedModule: resolve(name, path) })),
        getCurrentDirectory: () => '/',
        getDefaultLibFileName: () => '/lib.d.ts',
        getCanonicalFileName: String,
        getNewLine: () => '\n',
        useCaseSensitiveFileNames: () => true,
      },
    );
  }
}
