import { EXTENSIONS } from './extensions.js';
import { isRelative, packageName, type Packages } from './packages.js';
import type { Project, Projects } from './projects.js';
import type { Tree } from './tree.js';

export interface Surroundings {
  tree: Tree;
  projects: Projects;
  packages: Packages;
}

const aliasFor = (specifier: string, { options }: Project): string | undefined =>
  Object.keys(options.paths ?? {}).find((key) =>
    key.includes('*')
      ? !key.startsWith('*') && specifier.startsWith(key.split('*')[0]!)
      : key === specifier,
  );

function startsUnderBaseUrl(specifier: string, { options }: Project, tree: Tree): boolean {
  const { baseUrl } = options as { baseUrl?: string };
  const { files = [], directories = [] } = (baseUrl && tree.entries(baseUrl)) || {};
  const first = packageName(specifier).split('/')[0]!.toLowerCase();
  const stems = files
    .filter((one) => !one.endsWith('.json'))
    .map((one) => one.replace(/\.\w+$/, ''));
  return [...directories, ...stems].some((one) => one.toLowerCase() === first);
}

function adviseOnPackage(name: string, file: string, packages: Packages): string | undefined {
  const link = packages.linkOf(name, packages.scopeOf(file));
  const folder = link && 'folder' in link ? link.folder : packages.namesake(name);
  if (folder === undefined) return undefined;
  const manifest = `${folder}package.json`;
  if (link && 'range' in link)
    return `If it means ${manifest}, change its range: "${link.range}" names another package.`;
  return link || file.startsWith(folder)
    ? `Check "exports" and "main" in ${manifest}. If they name built files, add its project to "references" in tsconfig.json.`
    : `If it means ${manifest}, add that folder to "workspaces" in package.json.`;
}

/** Why a name that looks local did not resolve. Another package's name gets no message. */
export function advise(
  specifier: string,
  file: string,
  { tree, projects, packages }: Surroundings,
): string | undefined {
  const start = `"${specifier}" does not resolve`;
  if (isRelative(specifier)) {
    const isAsset =
      /\.(?!json$)\w+$/.test(specifier) && !EXTENSIONS.some((one) => specifier.endsWith(one));
    return `${start} to a source or JSON file of the fixture. ${isAsset ? 'If it is an asset, add it to "manualEdges" in oracle.overrides.json.' : 'Check its letter case, and whether "moduleResolution" needs its extension.'}`;
  }
  if (specifier.startsWith('#')) return `${start}. Check "imports" in package.json.`;
  const project = projects.of(file);
  const alias = aliasFor(specifier, project);
  if (alias) return `${start} to a file of the fixture, though "paths" has "${alias}".`;
  const remedy = adviseOnPackage(packageName(specifier), file, packages);
  if (remedy) return `${start}. ${remedy}`;
  if (startsUnderBaseUrl(specifier, project, tree))
    return `${start}, though its first part is under "baseUrl". Check its spelling and letter case.`;
  const isOrphan = !project.files.has(tree.absolute(file));
  return isOrphan && projects.withReferences(project).some((one) => aliasFor(specifier, one))
    ? `${start}. A project in "references" has it in "paths", but does not include this file.`
    : undefined;
}
