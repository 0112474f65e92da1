// The programs for the emit, over the fixture's listing.
import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { createProgram } from './create-program.js';
import type { Module, Modules } from './modules.js';
import { resolveFromTheEnd, tooDeep, withoutSuggestions } from './re-exports.js';
import type { Plan } from './shared-programs.js';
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

/** A program of these modules alone. An import of any other is not resolved. */
export function programOf(modules: readonly Module[], options: ts.CompilerOptions): ts.Program {
  const byPath = new Map(modules.map((module) => [module.source.fileName, module]));
  const byFile = new Map<string | undefined, Module>(modules.map((one) => [one.file, one]));
  const resolve = (name: ts.Node, path: string): ts.ResolvedModuleFull | undefined => {
    const target = byFile.get(byPath.get(path)?.declared.get(name)?.read);
    return target && { resolvedFileName: target.source.fileName, extension: is.Extension.Ts };
  };
  return createProgram(
    modules.map(({ source }) => source),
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

/** The program of one plan. It is made when it is first asked for. */
export class Planned {
  readonly #modules: Modules;
  readonly #plan: Plan;
  #program: ts.Program | undefined;
  /** Its first checker ran out of stack. */
  #isDeep = false;

  constructor(modules: Modules, plan: Plan) {
    this.#modules = modules;
    this.#plan = plan;
  }

  get program(): ts.Program {
    const { files, options } = this.#plan;
    return (this.#program ??= programOf(
      files.map((file) => this.#modules.imported(file)!),
      options,
    ));
  }

  /** Runs what follows a node's imports to their ends. It may be run again, with a new program. */
  following<Result>(module: Module, work: (program: ts.Program) => Result): Result {
    const { program } = this;
    const checker = program.getTypeChecker();
    try {
      // Then the syntax decides, and no import is followed.
      if (this.#plan.options.verbatimModuleSyntax && !this.#isDeep) return work(program);
      return withoutSuggestions(checker, module.source, () => {
        if (this.#isDeep) resolveFromTheEnd(checker, module.source);
        return work(program);
      });
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      // The checker is left halfway, and would take each alias that it was at for a cycle.
      this.#program = undefined;
      if (this.#isDeep) throw tooDeep(module, this.#modules, cause);
      this.#isDeep = true;
      return this.following(module, work);
    }
  }
}
