import type ts from 'typescript';
import { remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { isRelative, type Packages } from './packages.js';
import type { Project, Projects } from './projects.js';
import type { Tree } from './tree.js';

interface Context {
  host: ts.ModuleResolutionHost;
  cache: ts.ModuleResolutionCache;
  /** The path of the fixture's own file that a path stands for. */
  toSource: (path: string) => string;
}

/** Asks the compiler what a name resolves to. The only `node_modules` has the fixture's packages. */
export class Resolver {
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

  optionsOf(file: string): ts.CompilerOptions {
    return this.#projects.of(file).options;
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

  /** Node's `require` also tries `.json`, after the other extensions and before a folder. */
  resolveRequired(specifier: string, file: string, mode: ts.ResolutionMode): string | undefined {
    const found = this.resolve(specifier, file, mode);
    if (found !== undefined && !isRelative(specifier)) return found;
    const json = this.resolve(`${specifier}.json`, file, mode);
    const hidesFolder = json?.endsWith('.json') && found?.startsWith(json.replace(/\.json$/, '/'));
    return found === undefined || hidesFolder ? json : found;
  }

  /** Whether a name leads to `asset`. The compiler looks for `a.css` as `a.d.css.ts`, so it is shown that. */
  namesAsset(specifier: string, file: string, mode: ts.ResolutionMode, asset: string): boolean {
    const { host, toSource } = this.#contextOf(file);
    const shown = this.#tree.absolute(asset.replace(/\.\w+$/, '.d$&.ts'));
    const { resolvedModule } = loadCompiler().resolveModuleName(
      specifier.replace(/\?.*/, ''),
      this.#tree.absolute(file),
      this.optionsOf(file),
      { ...host, fileExists: (path) => toSource(path) === shown || host.fileExists(path) },
      undefined,
      undefined,
      mode,
    );
    return resolvedModule !== undefined && toSource(resolvedModule.resolvedFileName) === shown;
  }

  /** `/// <reference path>` names a file, with or without its extension. */
  resolveReference(name: string, file: string): string | undefined {
    const path = loadCompiler().resolveTripleslashReference(name, this.#tree.absolute(file));
    const found = ['', '.ts', '.tsx', '.d.ts', '.js', '.jsx'].find((extension) =>
      this.#tree.has(path + extension),
    );
    return found === undefined ? undefined : this.#tree.relative(path + found);
  }

  /** `/// <reference types>` names a path, a package or a folder under `typeRoots`. */
  resolveTypes({ fileName, resolutionMode }: ts.FileReference, file: string): string | undefined {
    const { host, toSource } = this.#contextOf(file);
    const found = loadCompiler().resolveTypeReferenceDirective(
      fileName,
      this.#tree.absolute(file),
      this.optionsOf(file),
      host,
      undefined,
      undefined,
      resolutionMode ?? this.formatOf(file),
    ).resolvedTypeReferenceDirective?.resolvedFileName;
    return found && this.#tree.relative(toSource(found));
  }

  #contextOf(file: string): Context {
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
        parsed.fileNames.flatMap((source) =>
          loadCompiler()
            .getOutputFileNames(parsed, source, false)
            .map((output): [string, string] => [output, source]),
        ),
      );
    return new Map(outputs);
  }
}
