import type ts from 'typescript';
import { displayPath } from '../../files/index.js';
import { refuseIdleSetting } from '../../language/index.js';
import {
  folderOf,
  foldersOutward,
  groupBy,
  InputError,
  messageOf,
  remember,
  type BlindSpot,
} from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { DEFAULT_CONDITIONS } from './defaults.js';
import { COMPONENTS } from './extensions.js';
import { missingFrom, withFolders } from './missing-configs.js';
import type { Packages } from './packages.js';
import { ProjectReferences } from './project-references.js';
import type { TypeScriptSources } from './settings.js';
import type { Tree } from './tree.js';
import { listingMatcher } from './undeclared.js';

export interface Project {
  options: ts.CompilerOptions;
  /** The compiler's paths of the files that the config includes. */
  files: ReadonlySet<string>;
  /** The compiler's paths of the configs that it refers to. */
  references: string[];
  /** The compiler's paths of the configs that it extends, directly or not. */
  extended: readonly string[];
  parsed: ts.ParsedCommandLine;
  /** The configs that it extends or refers to, and that are not there. */
  missing: BlindSpot[];
}

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];

/** The configs that govern the fixture's sources. It does not load the compiler. */
export function rootConfigs(sources: TypeScriptSources, tree: Tree): string[] {
  const { tsconfig } = sources.config;
  if (tsconfig !== undefined && tree.findConfig(tree.absolute(tsconfig))) return [tsconfig];
  if (tsconfig !== undefined)
    refuseIdleSetting(sources, 'tsconfig', () => `there is no file "${tsconfig}".`);
  return [...tree.names].filter((file) => CONFIG_NAMES.includes(file.slice(folderOf(file).length)));
}

/** Reads configs with the compiler, and says which one a file belongs to. */
export class Projects {
  /** The fixture's own files that were read through a `node_modules`, by their paths there. */
  readonly linked = new Map<string, string>();
  readonly references = new ProjectReferences<Project>(({ references }) =>
    references.flatMap((path) => this.#load(path) ?? []),
  );
  readonly #sources: TypeScriptSources;
  readonly #tree: Tree;
  readonly #packages: Packages;
  readonly #byFile = new Map<string, Project>();
  /** The loaded projects that include each of the compiler's paths. */
  readonly #including = new Map<string, Project[]>();
  readonly #roots: ReadonlySet<string>;
  readonly #byPath = new Map<string, Project | undefined>();
  readonly #fallback: Project;

  constructor(sources: TypeScriptSources, tree: Tree, packages: Packages) {
    this.#packages = packages;
    this.#sources = sources;
    this.#tree = tree;
    this.#roots = new Set(rootConfigs(sources, tree));
    this.#fallback = toProject({
      options: { customConditions: DEFAULT_CONDITIONS },
      fileNames: [],
      errors: [],
    });
  }

  /** The nearest config, or a project that it refers to if that includes the file. */
  of(file: string): Project {
    return remember(this.#byFile, file, () => this.#find(file));
  }

  #find(file: string): Project {
    const named = this.#sources.config.tsconfig ?? '';
    const places = foldersOutward(file).flatMap((folder) =>
      CONFIG_NAMES.map((name) => folder + name),
    );
    const config = [named, ...places].find((place) => this.#roots.has(place));
    const nearest = config === undefined ? undefined : this.#load(this.#tree.absolute(config));
    if (!nearest) return this.#fallback;
    const { references } = this;
    references.loadAll(nearest);
    const including = (this.#including.get(this.#tree.absolute(file)) ?? []).filter(
      (one) => one === nearest || references.leads(nearest, one),
    );
    // The compiler leaves a file to the referenced project that builds it.
    const building = including.filter(
      (one) => !including.some((other) => references.leads(one, other)),
    );
    const fit = building.length > 0 ? building : including;
    return (
      (fit.length > 1 ? references.from(nearest).find((one) => fit.includes(one)) : fit[0]) ??
      nearest
    );
  }

  /** A blind spot for each missing config, over the folders of the files that it would govern. */
  missingConfigs(files: readonly string[]): BlindSpot[] {
    const governed = groupBy(files, (file) => this.of(file));
    return withFolders(
      this.loaded().flatMap(([, project]) =>
        project.missing.map((spot) => ({ spot, files: governed.get(project) ?? [] })),
      ),
    );
  }

  /** Each config that has been read, by the compiler's path. */
  loaded(): [string, Project][] {
    return [...this.#byPath].filter((entry): entry is [string, Project] => entry[1] !== undefined);
  }

  #load(path: string): Project | undefined {
    return remember(this.#byPath, path, () => {
      // A project outside the fixture includes none of its files.
      const file = this.#tree.relative(path);
      const text = file === undefined ? undefined : this.#tree.readConfig(path);
      if (file === undefined || text === undefined) return undefined;
      try {
        const project = this.#parse(file, text);
        for (const one of project.files) remember(this.#including, one, () => []).push(project);
        return project;
      } catch (cause) {
        if (!(cause instanceof TypeError || cause instanceof RangeError)) throw cause;
        const remedy =
          cause instanceof RangeError
            ? 'Its chain of "extends" is too long, or a value is nested too deeply.'
            : 'Look for a null, or a value of the wrong type, here and in what it extends.';
        throw new InputError(
          `${displayPath(this.#sources.listing.locate(file))}: the compiler cannot read it (${messageOf(cause)}). ${remedy}`,
          { cause },
        );
      }
    });
  }

  /** A config in one of the fixture's own packages is found whether or not they are installed. */
  #followLink(path: string): string {
    const [, folder, rest] =
      /^(.*?)(?<![^/])node_modules\/(.+)/.exec(this.#tree.relative(path) ?? '') ?? [];
    const own = rest && this.#packages.follow(rest, folder!);
    if (own && this.#tree.names.has(own)) this.linked.set(`${folder}node_modules/${rest}`, own);
    return own ? this.#tree.absolute(own) : path;
  }

  #parse(file: string, text: string): Project {
    const compiler = loadCompiler();
    const tree = this.#tree;
    const path = tree.absolute(file);
    const host: ts.ParseConfigHost & ts.ModuleResolutionHost = {
      useCaseSensitiveFileNames: true,
      fileExists: (one) => tree.findConfig(this.#followLink(one)) !== undefined,
      readFile: (one) => tree.readConfig(this.#followLink(one)),
      realpath: (one) => this.#followLink(one),
      readDirectory: listingMatcher(tree.root, (folder) => tree.entries(folder)),
    };
    const source = compiler.parseJsonText(path, text);
    const parsed = compiler.parseJsonSourceFileConfigFileContent(
      source,
      host,
      folderOf(path),
      undefined,
      path,
      undefined,
      COMPONENTS.map((extension) => ({
        extension,
        isMixedContent: true,
        scriptKind: compiler.ScriptKind.Deferred,
      })),
    );
    const missing = missingFrom(this.#sources, tree, file, parsed);
    // The compiler would trip on these. An alias that is left with no path is reported where it is used.
    const paths = parsed.options.paths ?? {};
    for (const [alias, targets] of Object.entries(paths))
      paths[alias] = Array.isArray(targets) ? targets.filter((one) => typeof one === 'string') : [];
    const { extendedSourceFiles } = source as ts.TsConfigSourceFile;
    return toProject(parsed, extendedSourceFiles, missing);
  }
}

function toProject(
  parsed: ts.ParsedCommandLine,
  extended: readonly string[] = [],
  missing: BlindSpot[] = [],
): Project {
  const compiler = loadCompiler();
  return {
    // JavaScript and JSON files are edges' ends whether or not the project type-checks them.
    options: { ...parsed.options, allowJs: true, resolveJsonModule: true, traceResolution: false },
    files: new Set(parsed.fileNames),
    references:
      parsed.projectReferences?.map((one) => compiler.resolveProjectReferencePath(one)) ?? [],
    extended,
    parsed,
    missing,
  };
}
