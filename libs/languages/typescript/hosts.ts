import type ts from 'typescript';
import { remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { isComponent } from './extensions.js';
import type { Packages } from './packages.js';
import type { Project, Projects } from './projects.js';
import type { Tree } from './tree.js';

export interface Context {
  host: ts.ModuleResolutionHost;
  cache: ts.ModuleResolutionCache;
  /** The path of the fixture's own file that a path stands for. */
  toSource: (path: string) => string;
}

/** What the compiler is shown when it resolves. The only `node_modules` has the fixture's packages. */
export class Hosts {
  readonly #tree: Tree;
  readonly #projects: Projects;
  readonly #packages: Packages;
  readonly #contexts = new Map<Project, Map<string, Context>>();
  readonly #outputs = new Map<Project, Map<string, string>>();

  constructor(tree: Tree, projects: Projects, packages: Packages) {
    this.#tree = tree;
    this.#projects = projects;
    this.#packages = packages;
  }

  of(file: string): Context {
    const project = this.#projects.of(file);
    const scope = this.#packages.scopeOf(file);
    const contexts = remember(this.#contexts, project, () => new Map<string, Context>());
    return remember(contexts, scope, () => this.#makeContext(project, scope));
  }

  #makeContext(project: Project, scope: string): Context {
    const tree = this.#tree;
    const outputs = remember(this.#outputs, project, () => this.#outputsOf(project));
    const links = tree.absolute('node_modules/');
    const toSource = (path: string): string => {
      const linked = path.startsWith(links)
        ? this.#packages.follow(path.slice(links.length), scope)
        : undefined;
      const own = linked === undefined ? path : tree.absolute(linked);
      return outputs.get(own) ?? own;
    };
    const host: ts.ModuleResolutionHost = {
      useCaseSensitiveFileNames: true,
      getCurrentDirectory: () => tree.root,
      fileExists: (path) => tree.has(toSource(path)),
      readFile: (path) => tree.read(tree.relative(toSource(path)) ?? ''),
    };
    const cache = loadCompiler().createModuleResolutionCache(tree.root, String, project.options);
    return { host, cache, toSource };
  }

  /** What referenced projects would build, each with its source, as an editor follows them. */
  #outputsOf(project: Project): Map<string, string> {
    const outputs = this.#projects
      .withReferences(project)
      .slice(1)
      .filter(({ options }) => options.outDir ?? options.declarationDir)
      .flatMap(({ parsed }) =>
        parsed.fileNames
          .filter((one) => !isComponent(one))
          .flatMap((source) =>
            loadCompiler()
              .getOutputFileNames(parsed, source, false)
              .map((output): [string, string] => [output, source]),
          ),
      );
    return new Map(outputs);
  }
}
