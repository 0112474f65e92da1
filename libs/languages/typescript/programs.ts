// One `Program` for each project, over the fixture's listing.
import type ts from 'typescript';
import { groupBy, remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import type { Module, Modules } from './modules.js';
import type { Project, Projects } from './projects.js';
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
  readonly #members: ReadonlyMap<Project, Module[]>;
  readonly #programs = new Map<Project, ts.Program>();

  constructor(modules: Modules, projects: Projects, nodes: readonly Module[]) {
    this.#modules = modules;
    this.#projects = projects;
    this.#members = groupBy(
      nodes.filter(({ isUnbound }) => !isUnbound),
      ({ file }) => projects.of(file),
    );
  }

  /** The program of the project that a node belongs to. It is made when it is first asked for. */
  of({ file }: Module): ts.Program {
    const project = this.#projects.of(file);
    return remember(this.#programs, project, () => this.#make(project));
  }

  #make(project: Project): ts.Program {
    const all = new Set(this.#members.get(project));
    for (const { declared } of all) {
      for (const { read } of declared.values()) {
        const module = this.#modules.imported(read);
        if (module) all.add(module);
      }
    }
    const byPath = new Map([...all].map((module) => [module.source.fileName, module]));
    const resolve = (name: ts.Node, path: string): ts.ResolvedModuleFull | undefined => {
      const target = this.#modules.imported(byPath.get(path)?.declared.get(name)?.read);
      return target && { resolvedFileName: target.source.fileName, extension: is.Extension.Ts };
    };
    return is.createProgram(
      [...byPath.keys()],
      { ...project.options, ...FOR_EMIT },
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
