// Words the blind spots for imports that give no edge. It never decides an edge.
import { basename, extname } from 'node:path';
import { leavesFolder, type BlindSpot } from '../../../model/index.js';
import type { Aliases } from '../aliases.js';
import { isAsset, isComponent } from '../extensions.js';
import type { Import } from '../imports.js';
import { packageName, type Packages } from '../packages.js';
import type { Project, Projects } from '../projects.js';
import { patternFor, type Resolver } from '../resolver.js';
import { isRelative, pathNamed, plainName } from '../specifiers.js';
import type { Tree } from '../tree.js';
import { Namesakes } from './namesakes.js';
import {
  entryText,
  isAliasByShape,
  isProvided,
  sourceOfBuilt,
  suggestAliases,
  type Suggestion,
  type Use,
} from './suggest.js';

export interface Unresolved {
  site: Import;
  /** The file that it leads to, if that is of a kind that is not read. */
  target?: string;
}

interface Surroundings {
  tree: Tree;
  projects: Projects;
  packages: Packages;
  aliases: Aliases;
  resolver: Resolver;
}

type Context = Surroundings & { namesakes: Namesakes };

/** How the first sentence goes on after the name, and the remedy. */
interface Advice extends Pick<BlindSpot, 'targets'> {
  cause?: string;
  remedy: string;
}

const ACCEPT = 'If it is generated, add its name to "allowUnread".';

const NOT_INCLUDED =
  'since the project in "references" that has it in "paths" does not include this file';

const entriesIn = (folder: string): string[] => [`${folder}index`, `${folder}main`];

function adviseOnUnread(target: string): Advice {
  const setting = isAsset(target) ? 'assets' : isComponent(target) ? 'embeddedSources' : undefined;
  return {
    cause: `names ${isAsset(target) ? 'an asset' : `a ${extname(target)} file`}, which is no node`,
    remedy: setting
      ? `Set "${setting}": true in oracle.config.json.`
      : 'Add the edge to "manualEdges", and the name to "allowUnread".',
    targets: [target],
  };
}

function adviseOnPath(
  { file, name }: Use,
  written: string,
  { namesakes, packages }: Context,
): Advice {
  const path = pathNamed(name, file);
  if (leavesFolder(path) || /(^|\/)node_modules\//.test(path)) {
    const remedy =
      'Make a folder that holds both files the fixture, or add this file to "allowUnread".';
    return { cause: 'leads out of the fixture', remedy, targets: [path] };
  }
  const cause = 'does not resolve to a source or JSON file of the fixture';
  const key = `./${isRelative(written) ? pathNamed(written, file) : path}`;
  const near = namesakes.at(path);
  if (near.length > 0) {
    const remedy = `Check its letter case, and whether "moduleResolution" needs its extension. If a bundler takes it for ${near[0]}, add ${entryText(key, near[0]!)} to oracle.config.json.`;
    return { cause, remedy, targets: near };
  }
  const folder = packages.scopeOf(path);
  const inner = path.slice(folder.length);
  // A bundle of the whole package is named by its folder alone, or is called as the package is.
  const isBundle =
    !inner.includes('/') ||
    basename(path).split('.')[0] === basename(packages.nameOf(folder) ?? '');
  const source = /^(dist|build|lib|out)(\/|$)/.test(inner)
    ? sourceOfBuilt(folder, [path, ...(isBundle ? entriesIn(folder) : [])], namesakes)
    : undefined;
  if (source === undefined || source === file)
    return { cause, remedy: `Check its spelling. ${ACCEPT}`, targets: [] };
  const entry = entryText(key, source);
  return {
    cause: 'names a file that is not built',
    remedy: `If ${source} is its source, add ${entry} to oracle.config.json.`,
    targets: [source],
  };
}

function adviseOnPackage(
  { file, name }: Use,
  { packages, namesakes, resolver }: Context,
): Advice | undefined {
  const own = packageName(name);
  const link = packages.linkOf(own, packages.scopeOf(file));
  const folder = link && 'folder' in link ? link.folder : packages.namesake(own);
  if (folder === undefined) return undefined;
  const manifest = `${folder}package.json`;
  const targets = [folder.slice(0, -1) || '.'];
  if (link && 'range' in link)
    return {
      remedy: `If it means ${manifest}, change its range: "${link.range}" names another package.`,
      targets,
    };
  if (!link && !file.startsWith(folder))
    return {
      remedy: `If it means ${manifest}, add that folder to "workspaces" in package.json.`,
      targets,
    };
  const tried = resolver.triedFor(name, file).filter((path) => path.startsWith(folder));
  const source = sourceOfBuilt(
    folder,
    [...tried, ...(name === own ? entriesIn(folder) : [])],
    namesakes,
  );
  const remedy = source
    ? `If ${source} is its source, add ${entryText(name, source)} to oracle.config.json.`
    : `Check "exports" and "main" in ${manifest}, or name the source of that entry in "aliases".`;
  return {
    cause: `does not resolve, since ${manifest} leads to no file that is there`,
    remedy,
    targets,
  };
}

function startsUnderBaseUrl(name: string, { options }: Project, tree: Tree): boolean {
  const { baseUrl } = options as { baseUrl?: string };
  const { files = [], directories = [] } = (baseUrl && tree.entries(baseUrl)) || {};
  const first = packageName(name).split('/')[0]!.toLowerCase();
  const stems = files
    .filter((one) => !one.endsWith('.json'))
    .map((one) => one.replace(/\.\w+$/, ''));
  return [...directories, ...stems].some((one) => one.toLowerCase() === first);
}

/** What in the configs makes a name look local. */
function configuredCause({ file, name }: Use, context: Context): string | undefined {
  const { tree, projects, aliases, packages } = context;
  const project = projects.of(file);
  if (aliases.expand(name, file).length > 0) return 'though "aliases" has it';
  const pattern = patternFor(name, project.options);
  if (pattern) {
    const places = project.options.paths![pattern]!;
    const isInstalled = places.length > 0 && places.every((one) => one.includes('node_modules/'));
    return isInstalled ? undefined : `though "paths" has "${pattern}"`;
  }
  if (startsUnderBaseUrl(name, project, tree) && !packages.isDeclared(packageName(name), file))
    return 'though its first part is under "baseUrl"';
  const isOrphan = !project.files.has(tree.absolute(file));
  return isOrphan && projects.references.from(project).some((one) => patternFor(name, one.options))
    ? NOT_INCLUDED
    : undefined;
}

/** Another package's name gets no advice. */
function adviseOnName(
  use: Use,
  { entry, files }: Suggestion,
  context: Context,
): Advice | undefined {
  const { file, name } = use;
  const { aliases, packages, namesakes } = context;
  const own = adviseOnPackage(use, context);
  if (own) return own;
  const reason = configuredCause(use, context);
  const targets = [...files, ...aliases.expand(name, file).flatMap((path) => namesakes.at(path))];
  if (reason === NOT_INCLUDED)
    return {
      cause: `does not resolve, ${reason}`,
      remedy: 'Include it there, with "allowJs" if it is JavaScript, or add the name to "aliases".',
      targets,
    };
  const check = name.startsWith('#') ? '"imports" in package.json' : 'its spelling and letter case';
  if (reason)
    return { cause: `does not resolve, ${reason}`, remedy: `Check ${check}. ${ACCEPT}`, targets };
  if (packages.isDeclared(packageName(name), file)) return undefined;
  if (entry)
    return { remedy: `If it is a bundler's alias, add ${entry} to oracle.config.json.`, targets };
  const remedy = name.startsWith('#')
    ? `Check ${check}. ${ACCEPT}`
    : `If it is a bundler's alias, add it to "aliases". ${ACCEPT}`;
  return isAliasByShape(name) ? { remedy } : undefined;
}

/** A blind spot for each import that looks local, and gives no edge. */
export function adviseOn(
  unresolved: readonly Unresolved[],
  surroundings: Surroundings,
): Map<Import, BlindSpot> {
  const spots = new Map<Import, BlindSpot>();
  if (unresolved.length === 0) return spots;
  const { tree, projects, packages } = surroundings;
  const namesakes = new Namesakes([...tree.names, ...tree.others]);
  const context = { ...surroundings, namesakes };
  const uses = unresolved.map(({ site: { file, specifier } }) => ({
    file,
    name: plainName(specifier),
    isOpen: projects.of(file).missing.length > 0,
  }));
  const bare = uses.filter(({ name }) => !isRelative(name) && !isProvided(name));
  const suggestions = suggestAliases(bare, namesakes, packages);

  for (const [index, { site, target }] of unresolved.entries()) {
    const use = uses[index]!;
    const { file, specifier: name, line, isReference } = site;
    const suggestion = suggestions.get(use);
    let advice: Advice | undefined;
    if (target !== undefined) advice = adviseOnUnread(target);
    else if (isReference || isRelative(use.name)) advice = adviseOnPath(use, name, context);
    else advice = suggestion && adviseOnName(use, suggestion, context);
    if (!advice) continue;
    const { cause = 'does not resolve', remedy, targets } = advice;
    const message = `${isReference ? 'The referenced path ' : ''}"${name}" ${cause}. ${remedy}`;
    spots.set(site, { kind: 'unresolved-import', file, line, message, name, targets });
  }
  return spots;
}
