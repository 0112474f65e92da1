import type ts from 'typescript';
import { remember } from '../runner/index.js';
import { loadCompiler } from './compiler.js';
import { EXTENSIONS } from './extensions.js';
import type { OwnPackage } from './packages.js';
import type { Project, Projects } from './projects.js';
import type { Tree } from './tree.js';

interface Context {
  host: ts.ModuleResolutionHost;
  cache: ts.ModuleResolutionCache;
  /** The path of the fixture's own file that a path stands for. */
  toSource: (path: string) => string;
}

const packageName = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)![0];

/** Asks the compiler what a name resolves to. The only `node_modules` has the fixture's packages. */
export class Resolver {
  readonly #tree: Tree;
  readonly #projects: Projects;
  readonly #packages: ReadonlyMap<string, OwnPackage>;
  readonly #contexts = new Map<Project, Context>();
  readonly #projectOfFile = new Map<string, Project>();

  constructor(tree: Tree, projects: Projects, packages: ReadonlyMap<string, OwnPackage>) {
    this.#tree = tree;
    this.#projects = projects;
    this.#packages = packages;
  }

  optionsOf(file: string): ts.CompilerOptions {
    return this.#projectOf(file).options;
  }

  /** Whether the file is an ES module or CommonJS, by its extension and its `package.json`. */
  formatOf(file: string): ts.ResolutionMode {
    const { host, cache } = this.#contextOf(file);
    const path = this.#tree.absolute(file);
    return loadCompiler().getImpliedNodeFormatForFile(
      path,
      cache.getPackageJsonInfoCache(),
      host,
      this.optionsOf(file),
    );
  }

  resolve(specifier: string, file: string, mode: ts.ResolutionMode): string | undefined {
    const { host, cache, toSource } = this.#contextOf(file);
    const path = this.#tree.absolute(file);
    const { resolvedModule } = loadCompiler().resolveModuleName(
      specifier,
      path,
      this.optionsOf(file),
      host,
      cache,
      undefined,
      mode,
    );
    return resolvedModule && this.#tree.relative(toSource(resolvedModule.resolvedFileName));
  }

  /** `/// <reference path>` names a file, with or without its extension. */
  resolveReference(name: string, file: string): string | undefined {
    const path = loadCompiler().resolveTripleslashReference(name, this.#tree.absolute(file));
    const found = ['', '.ts', '.tsx', '.d.ts', '.js', '.jsx'].find((extension) =>
      this.#tree.has(path + extension),
    );
    return found === undefined ? undefined : this.#tree.relative(path + found);
  }

  /** Why a name that looks local did not resolve. Another package's name gets no message. */
  advise(specifier: string, file: string): string | undefined {
    const start = `"${specifier}" does not resolve`;
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const isAsset =
        /\.(?!json$)\w+$/.test(specifier) && !EXTENSIONS.some((one) => specifier.endsWith(one));
      return `${start} to a source or JSON file of the fixture. ${isAsset ? 'If it is an asset, add it to "manualEdges" in oracle.overrides.json.' : 'Check its letter case, and whether "moduleResolution" needs its extension.'}`;
    }
    if (specifier.startsWith('#')) return `${start}. Check "imports" in package.json.`;
    const alias = Object.keys(this.optionsOf(file).paths ?? {}).find((key) =>
      key.includes('*')
        ? !key.startsWith('*') && specifier.startsWith(key.split('*')[0]!)
        : key === specifier,
    );
    if (alias) return `${start} to a file of the fixture, though "paths" has "${alias}".`;
    const own = this.#packages.get(packageName(specifier));
    if (!own) return undefined;
    const manifest = `${own.folder}package.json`;
    return own.isLinked || file.startsWith(own.folder)
      ? `${start}. Check "exports" and "main" in ${manifest}. If they name built files, add its project to "references" in tsconfig.json.`
      : `${start}. If it means ${manifest}, add that folder to "workspaces" in package.json.`;
  }

  #projectOf(file: string): Project {
    return remember(this.#projectOfFile, file, () => this.#projects.of(file));
  }

  #contextOf(file: string): Context {
    const project = this.#projectOf(file);
    return remember(this.#contexts, project, () => this.#makeContext(project));
  }

  #makeContext(project: Project): Context {
    const tree = this.#tree;
    const outputs = this.#outputsOf(project);
    const toSource = (path: string): string => {
      const own = this.#followLink(path);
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

  #followLink(path: string): string {
    const links = this.#tree.absolute('node_modules/');
    if (!path.startsWith(links)) return path;
    const name = packageName(path.slice(links.length));
    const own = this.#packages.get(name);
    return own?.isLinked
      ? this.#tree.absolute(own.folder + path.slice(links.length + name.length + 1))
      : path;
  }

  /** What referenced projects would build, each with its source, as an editor follows them. */
  #outputsOf(project: Project): Map<string, string> {
    const outputs = this.#projects
      .withReferences(project)
      .slice(1)
      .filter(({ options }) => options.outDir ?? options.declarationDir)
      .flatMap(({ parsed }) =>
        parsed.fileNames.flatMap((source) =>
          loadCompiler()
            .getOutputFileNames(parsed, source, false)
            .map((output): [string, string] => [output, source]),
        ),
      );
    return new Map(outputs);
  }
}
