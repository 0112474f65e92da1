// Reads a project file and what it imports, as data: first every property, and then the items.
import { posix } from 'node:path';
import { parseXmlFile, type XmlNode } from '../../files/xml-file.js';
import { hasExtension } from '../../language/index.js';
import { folderOf, foldersOutward, leavesFolder, normalizePath } from '../../model/index.js';
import { expand, holds, UNKNOWN, type Scope } from './expressions.js';
import { readFramework } from './frameworks.js';
import { MANIFESTS } from './places.js';
import type { CSharpSources } from './settings.js';

/** Where the fixture is said to be, in the properties that hold a whole path. */
const ROOT = '/fixture/';

/** The items and properties that decide what is compiled, and what a name in it means. */
const DECISIVE =
  /^(Compile|ProjectReference|FrameworkReference|Using|InternalsVisibleTo|AssemblyAttribute|DefineConstants|TargetFrameworks?|EnableDefault(Compile)?Items|ImplicitUsings)$/i;

export interface Item {
  type: string;
  include: string[];
  exclude: string[];
  remove: string[];
  metadata(name: string): string;
}

export const listIn = (text: string): string[] =>
  text.split(';').flatMap((one) => one.trim() || []);

const isDecisive = (node: XmlNode): boolean =>
  DECISIVE.test(node.name) || node.name === 'Import' || node.children.some(isDecisive);

export class Evaluation {
  readonly items: Item[] = [];
  /** The name of its SDK, which a project of the old kind lacks. */
  readonly sdk: string;
  /** What could change the compilation, and is not known. It is taken to be absent. */
  readonly doubts: string[] = [];
  readonly #sources: CSharpSources;
  readonly #project: string;
  readonly #fixed: ReadonlyMap<string, string>;
  readonly #properties = new Map<string, string>();
  readonly #groups: [XmlNode, file: string][] = [];
  readonly #read = new Set<string>();

  constructor(sources: CSharpSources, project: string, framework?: string) {
    this.#sources = sources;
    this.#project = project;
    const { family, version } = readFramework(framework ?? '') ?? {};
    const fixed = {
      configuration: sources.config.configuration ?? 'Debug',
      msbuildprojectname: posix.parse(project).name,
      msbuildprojectdirectory: (ROOT + folderOf(project)).slice(0, -1),
      os: 'Unix',
      ...(family && {
        targetframework: framework,
        targetframeworkidentifier: family,
        targetframeworkversion: `v${version}`,
      }),
    };
    this.#fixed = new Map(Object.entries<string>(fixed));
    const top = parseXmlFile(sources.listing.locate(project), 'Project');
    const imported = top.all('Import').map((one) => one.attribute('Sdk'));
    this.sdk =
      top.attribute('Sdk') ?? top.all('Sdk')[0]?.attribute('Name') ?? imported.find(Boolean) ?? '';
    this.#import(this.#above('Directory.Build.props', project));
    if (!this.property('Platform')) this.#properties.set('platform', 'AnyCPU');
    if (this.sdk)
      this.#properties.set('defineconstants', `${this.property('DefineConstants')};TRACE`);
    this.#readChildren(top, project);
    this.#import(this.#above('Directory.Build.targets', project));
    for (const [group, file] of this.#groups) this.#readItems(group, file);
  }

  property(name: string): string {
    return this.#fixed.get(name.toLowerCase()) ?? this.#properties.get(name.toLowerCase()) ?? '';
  }

  /** A path from the top of the fixture, unless it leads out of it. */
  pathOf(written: string, from = this.#project): string | undefined {
    const given = written.replace(/%([\da-f]{2})/gi, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    );
    const full = `${normalizePath(/^[/\\]/.test(given) ? given : ROOT + folderOf(from) + given)}/`;
    const path = full.slice(ROOT.length, -1);
    return full.startsWith(ROOT) && !leavesFolder(path) ? path : undefined;
  }

  /** Project files are often written where the case of a name does not count. */
  findFile(path: string | undefined): string | undefined {
    const { files } = this.#sources.listing;
    const lower = path?.toLowerCase();
    return files.find((one) => one === path) ?? files.find((one) => one.toLowerCase() === lower);
  }

  #above(name: string, from: string): string | undefined {
    if (!hasExtension(name, MANIFESTS)) return undefined;
    return foldersOutward(from)
      .map((folder) => this.findFile(folder + name))
      .find(Boolean);
  }

  #scope(file: string): Scope {
    const here = ROOT + folderOf(file);
    return {
      property: (name) => (/^MSBuildThisFileDirectory$/i.test(name) ? here : this.property(name)),
      exists: (path) =>
        hasExtension(path, [...MANIFESTS, '.cs'])
          ? !!this.findFile(this.pathOf(path, file))
          : undefined,
      fileAbove: (name, folder = here) => {
        const start = this.pathOf(`${folder}/${name}`, file);
        const found = start && this.#above(name, start);
        return found ? ROOT + found : '';
      },
    };
  }

  #applies(node: XmlNode, file: string): boolean {
    const condition = node.attribute('Condition') ?? '';
    const truth = holds(condition, this.#scope(file));
    if (truth === undefined && isDecisive(node)) this.doubts.push(condition.trim());
    return truth ?? false;
  }

  #expand(text: string, node: XmlNode, file: string): string {
    const value = expand(text, this.#scope(file));
    if (value.includes(UNKNOWN) && isDecisive(node)) this.doubts.push(text);
    return value;
  }

  #import(file: string | undefined): void {
    if (!file || !hasExtension(file, MANIFESTS) || this.#read.has(file)) return;
    this.#read.add(file);
    this.#readChildren(parseXmlFile(this.#sources.listing.locate(file), 'Project'), file);
  }

  #readChildren(parent: XmlNode, file: string): void {
    for (const node of parent.children) {
      if (node.name === 'ItemGroup') {
        this.#groups.push([node, file]);
      } else if (node.name === 'Choose') {
        const chosen = node.children.find((one) => this.#applies(one, file));
        if (chosen) this.#readChildren(chosen, file);
      } else if (
        !/^(PropertyGroup|Import|ImportGroup)$/.test(node.name) ||
        !this.#applies(node, file)
      ) {
        continue;
      } else if (node.name === 'PropertyGroup') {
        for (const one of node.children)
          if (this.#applies(one, file))
            this.#properties.set(one.name.toLowerCase(), this.#expand(one.text() ?? '', one, file));
      } else if (node.name === 'Import') {
        const path = this.#expand(node.attribute('Project') ?? '', node, file);
        this.#import(this.findFile(this.pathOf(path, file)));
      } else {
        this.#readChildren(node, file);
      }
    }
  }

  #readItems(group: XmlNode, file: string): void {
    if (!this.#applies(group, file)) return;
    for (const node of group.children) {
      if (!DECISIVE.test(node.name) || !this.#applies(node, file)) continue;
      const metadata = (name: string): string =>
        this.#expand(node.attribute(name) ?? node.text(name) ?? '', node, file);
      const listOf = (name: string): string[] =>
        listIn(metadata(name)).filter((one) => !one.includes(UNKNOWN));
      const [include, exclude, remove] = [listOf('Include'), listOf('Exclude'), listOf('Remove')];
      this.items.push({ type: node.name, include, exclude, remove, metadata });
    }
  }
}
