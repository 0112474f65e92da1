import { extname } from 'node:path';
import type ts from 'typescript';
import { hasExtension } from '../../language/index.js';
import { folderOf, remember } from '../../model/index.js';
import type { Aliases } from './aliases.js';
import { loadCompiler } from './compiler.js';
import { EXTENSIONS, isAsset, isComponent, isDeclarationFile } from './extensions.js';
import { Hosts, type Context } from './hosts.js';
import type { Packages } from './packages.js';
import type { Projects } from './projects.js';
import { isRelative, plainName, withoutLoaders } from './specifiers.js';
import type { Tree } from './tree.js';
import { SCRIPTS_ONLY } from './undeclared.js';

/** A name, and how it is imported. */
export interface Request {
  specifier: string;
  mode?: ts.ResolutionMode;
  isRequired?: boolean;
}

/** The two differ where a declaration file stands in front of a script, or of nothing. */
export interface Targets {
  read?: string;
  loaded?: string;
}

/** The key of `paths` that a name fits. */
export const patternFor = (
  specifier: string,
  { paths = {} }: ts.CompilerOptions,
): string | undefined =>
  Object.keys(paths).find((key) =>
    key.includes('*')
      ? !key.startsWith('*') && specifier.startsWith(key.split('*')[0]!)
      : key === specifier,
  );

function spellingsOf({ specifier, isRequired }: Request, hasVue: boolean): Set<string> {
  // To Node's `require` a query is part of the name. Only a bundler can require an asset.
  const url = plainName(specifier);
  const plain = isRequired && !(extname(url) && isAsset(url)) ? withoutLoaders(specifier) : url;
  // Vue's own build tools let the extension of a component be left out.
  const components = !hasVue || /\.\w+$/.test(plain) ? [] : [`${plain}.vue`, `${plain}/index.vue`];
  return new Set([specifier, plain, ...components]);
}

/** Asks the compiler what a name resolves to. */
export class Resolver {
  readonly #tree: Tree;
  readonly #projects: Projects;
  readonly #aliases: Aliases;
  readonly #hosts: Hosts;
  readonly #found = new Map<Context, Map<string, Targets>>();

  constructor(tree: Tree, projects: Projects, packages: Packages, aliases: Aliases) {
    this.#tree = tree;
    this.#projects = projects;
    this.#aliases = aliases;
    this.#hosts = new Hosts(tree, projects, packages);
  }

  optionsOf(file: string): ts.CompilerOptions {
    return this.#projects.of(file).options;
  }

  /** Whether the file is an ES module or CommonJS, by its extension and its `package.json`. */
  formatOf(file: string): ts.ResolutionMode {
    const { host, cache } = this.#hosts.of(file);
    const path = this.#tree.absolute(file);
    return loadCompiler().getImpliedNodeFormatForFile(
      path,
      cache.getPackageJsonInfoCache(),
      host,
      this.optionsOf(file),
    );
  }

  /** What the compiler reads for a name, and what is loaded when it runs. */
  resolve(request: Request, file: string): Targets {
    const found = remember(this.#found, this.#hosts.of(file), () => new Map<string, Targets>());
    const { specifier, mode, isRequired } = request;
    return remember(found, [folderOf(file), specifier, mode, isRequired].join('\0'), () => {
      for (const spelling of spellingsOf(request, this.#tree.hasVue)) {
        const targets = this.#throughAliases({ ...request, specifier: spelling }, file);
        if (targets.read ?? targets.loaded) return targets;
      }
      return {};
    });
  }

  /** The paths in the fixture that the compiler tries for a name, in order. */
  triedFor(specifier: string, file: string): string[] {
    const { host, toSource } = this.#hosts.of(file);
    const tried: string[] = [];
    const fileExists = (path: string): boolean => {
      tried.push(this.#tree.relative(toSource(path)) ?? '');
      return host.fileExists(path);
    };
    this.#locate({ specifier }, file, this.optionsOf(file), { ...host, fileExists });
    return tried.filter((path) => hasExtension(path, EXTENSIONS));
  }

  /** An alias gives way to `paths` alone, which the compiler is sure of. */
  #throughAliases(request: Request, file: string): Targets {
    const options = this.optionsOf(file);
    const own = this.#both(request, file, options);
    if ((own.read ?? own.loaded) && patternFor(request.specifier, options)) return own;
    const { ModuleKind, ModuleResolutionKind } = loadCompiler();
    const lenient = {
      ...options,
      module: ModuleKind.Preserve,
      moduleResolution: ModuleResolutionKind.Bundler,
      paths: undefined,
    };
    const aliased = this.#aliases
      .expand(request.specifier, file)
      .map((path) =>
        this.#both({ ...request, specifier: this.#tree.absolute(path) }, file, lenient),
      );
    return aliased.find(({ read, loaded }) => read ?? loaded) ?? own;
  }

  #both(request: Request, file: string, options: ts.CompilerOptions): Targets {
    const read = this.#script(request, file, options);
    const other =
      read === undefined || extname(request.specifier)
        ? this.#other(request, file, options)
        : undefined;
    if (read === undefined || !isDeclarationFile(read))
      return other === undefined ? { read, loaded: read } : { read: other, loaded: other };
    const script = other ?? this.#script(request, file, { ...options, ...SCRIPTS_ONLY });
    return { read, loaded: script && !isDeclarationFile(script) ? script : undefined };
  }

  /** Node's `require` also tries `.json`, after the other extensions and before a folder. */
  #script(request: Request, file: string, options: ts.CompilerOptions): string | undefined {
    const { specifier, isRequired } = request;
    const found = this.#ask(request, file, options);
    if (!isRequired || (found !== undefined && !isRelative(specifier))) return found;
    const json = this.#ask({ ...request, specifier: `${specifier}.json` }, file, options);
    const hidesFolder = json?.endsWith('.json') && found?.startsWith(json.replace(/\.json$/, '/'));
    return found === undefined || hidesFolder ? json : found;
  }

  /** A component or an asset. The compiler looks for `a.css` as `a.d.css.ts`, so it is shown that. */
  #other(request: Request, file: string, options: ts.CompilerOptions): string | undefined {
    if (hasExtension(request.specifier, [...EXTENSIONS, '.json'])) return undefined;
    const tree = this.#tree;
    if (tree.others.size === 0 && !tree.hasComponents) return undefined;
    const { host, toSource } = this.#hosts.of(file);
    const behind = (path = ''): string | undefined => {
      const own = path.replace(/\.d(\.[\w-]+)\.ts$/, '$1');
      const name = own === path ? undefined : tree.relative(own);
      return name && (tree.others.has(name) || (isComponent(name) && tree.names.has(name)))
        ? name
        : undefined;
    };
    const fileExists = (path: string): boolean =>
      path.endsWith('/package.json') ? host.fileExists(path) : behind(toSource(path)) !== undefined;
    const found = this.#locate(request, file, options, { ...host, fileExists });
    return found && behind(found);
  }

  #ask(request: Request, file: string, options: ts.CompilerOptions): string | undefined {
    const { host, cache } = this.#hosts.of(file);
    const isUsual = options === this.optionsOf(file);
    const found = this.#locate(request, file, options, host, isUsual ? cache : undefined);
    return found && this.#tree.relative(found);
  }

  #locate(
    { specifier, mode }: Request,
    file: string,
    options: ts.CompilerOptions,
    host: ts.ModuleResolutionHost,
    cache?: ts.ModuleResolutionCache,
  ): string | undefined {
    const path = this.#tree.absolute(file);
    const { resolvedModule } = loadCompiler().resolveModuleName(
      specifier,
      path,
      options,
      host,
      cache,
      undefined,
      mode,
    );
    return resolvedModule && this.#hosts.of(file).toSource(resolvedModule.resolvedFileName);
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
  resolveTypes(
    { fileName, resolutionMode }: Pick<ts.FileReference, 'fileName' | 'resolutionMode'>,
    file: string,
  ): string | undefined {
    const { host, toSource } = this.#hosts.of(file);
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
}
