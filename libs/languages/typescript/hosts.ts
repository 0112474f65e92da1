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
  /** What referenced projects would build, each with its source, as an editor follows them. */
  readonly #outputs = new Map<string, Map<Project, string>>();
  #builders = 0;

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
    this.#addOutputs();
    const links = tree.absolute('node_modules/');
    const toSource = (path: string): string => {
      const linked = path.startsWith(links)
        ? this.#packages.follow(path.slice(links.length), scope)
        : undefined;
      const own = linked === undefined ? path : tree.absolute(linked);
      return this.#sourceOf(own, project) ?? own;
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

  #addOutputs(): void {
    const { referenced } = this.#projects.references;
    for (; this.#builders < referenced.length; this.#builders += 1) {
      const builder = referenced[this.#builders]!;
      const { parsed, options } = builder;
      if (!(options.outDir ?? options.declarationDir)) continue;
      for (const source of parsed.fileNames.filter((one) => !isComponent(one))) {
        // The compiler would look through all the names for each one.
        const alone = { ...parsed, fileNames: [source] };
        for (const output of loadCompiler().getOutputFileNames(alone, source, false))
          remember(this.#outputs, output, () => new Map<Project, string>()).set(builder, source);
      }
    }
  }

  /** If several of the projects that this one refers to build a path, the farthest has it. */
  #sourceOf(output: string, project: Project): string | undefined {
    const sources = this.#outputs.get(output);
    if (!sources) return undefined;
    const { references } = this.#projects;
    const builders = [...sources.keys()].filter((one) => references.leads(project, one));
    const builder =
      builders.length > 1
        ? references.from(project).findLast((one) => builders.includes(one))
        : builders[0];
    return builder && sources.get(builder);
  }
}
