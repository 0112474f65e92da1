// Which files are compiled together, and which others each group sees.
import { refuseIdleSetting } from '../../language/index.js';
import {
  closure,
  compileGlobs,
  folderAt,
  folderOf,
  foldersOutward,
  groupBy,
  uniqueBy,
} from '../../model/index.js';
import { readGradleProjects } from './gradle.js';
import { readMavenProjects } from './maven.js';
import { conventional, type Project } from './project.js';
import type { JavaSources } from './settings.js';

export interface SourceSet {
  files: string[];
  encoding: string;
  /** The other sets that it sees. A class in an earlier tier hides its namesakes in later ones. */
  tiers: SourceSet[][];
}

/** `main`, `test`, the name of another folder in `src`, or `LOOSE`. */
interface OwnedSet extends SourceSet {
  project: Project;
  part: string;
}

/** The files of a module that are in none of its source folders. */
const LOOSE = '';

function readProjects(sources: JavaSources, javaFiles: readonly string[]): Map<string, Project> {
  const named = (pattern: RegExp): string[] =>
    sources.listing.files.filter((file) => pattern.test(file.slice(folderOf(file).length)));
  // A manifest among a module's resources is data of that module.
  const isOwn = (file: string): boolean => !/(^|\/)src\/[^/]+\/resources\//.test(file);
  const declared = [
    ...readMavenProjects(sources, named(/^pom\.xml$/).filter(isOwn)),
    ...readGradleProjects(
      sources,
      named(/^build\.gradle(\.kts)?$/).filter(isOwn),
      named(/^settings\.gradle(\.kts)?$/).filter(isOwn),
    ),
  ];
  const implied = javaFiles.flatMap(
    (file) => /^(|.*?\/)src\/(main|test)\/java\//.exec(file)?.[1] ?? [],
  );
  const all = [...declared, ...[...new Set([...implied, ''])].map(conventional)];
  return new Map(uniqueBy(all, (one) => one.folder).map((one) => [one.folder, one]));
}

/** A set for each part of each module, without what a build has written. */
function groupFiles(
  sources: JavaSources,
  files: string[],
  byFolder: Map<string, Project>,
): OwnedSet[] {
  const roots = new Map<string, { project: Project; part: string }>(
    [...byFolder.values()].flatMap((project) => [
      ...project.testRoots.map((root) => [root, { project, part: 'test' }] as const),
      ...project.mainRoots.map((root) => [root, { project, part: 'main' }] as const),
    ]),
  );
  const placed = files.flatMap((file) => {
    const outward = foldersOutward(file);
    const nearest = outward.find((one) => roots.has(one) || byFolder.has(one))!;
    const project = roots.get(nearest)?.project ?? byFolder.get(nearest)!;
    const isBuilt = outward.some((one) => {
      const { output } = byFolder.get(one) ?? {};
      return output !== undefined && output !== one && file.startsWith(output);
    });
    const other = /^src\/[^/]+\/java[^/]*\//.exec(file.slice(project.folder.length))?.[0];
    return isBuilt ? [] : [{ file, project, part: roots.get(nearest)?.part ?? other ?? LOOSE }];
  });
  const grouped = groupBy(placed, ({ project, part }) => `${project.folder}\0${part}`);
  return [...grouped.values()].map((own) => {
    const { project, part } = own[0]!;
    const encoding = sources.config.encoding ?? project.encoding ?? 'UTF-8';
    return { project, part, encoding, files: own.map(({ file }) => file), tiers: [] };
  });
}

function tiersOf(
  set: OwnedSet,
  all: readonly OwnedSet[],
  byFolder: Map<string, OwnedSet[]>,
  projects: Map<string, Project>,
): SourceSet[][] {
  const isTest = ({ part }: OwnedSet): boolean => /^(test$|src\/\w*test)/i.test(part);
  const isFixtures = ({ part }: OwnedSet): boolean => part === 'src/testFixtures/java/';
  const mainOf = (folder: string): OwnedSet[] => {
    const own = byFolder.get(folder) ?? [];
    const main = own.filter(({ part }) => part === 'main');
    return main.length > 0 ? main : own.filter(({ part }) => part === LOOSE);
  };
  const testsOf = (folder: string): OwnedSet[] =>
    (byFolder.get(folder) ?? []).filter((one) => one.part === 'test' || isFixtures(one));
  const { folder, dependencies, isOpen } = set.project;
  const seesTests = !mainOf(folder).includes(set) && !set.part.startsWith('src/main/');
  const direct = dependencies.filter(({ isForTests }) => seesTests || !isForTests);
  const reached = closure(
    direct.map((one) => one.folder),
    (one) =>
      (projects.get(one)?.dependencies ?? []).flatMap((next) =>
        next.isForTests ? [] : next.folder,
      ),
  );
  const others = isOpen ? [...byFolder.keys()] : [];
  const tiers = [
    mainOf(folder),
    seesTests ? testsOf(folder) : [],
    direct.flatMap((one) => [...mainOf(one.folder), ...(one.withTests ? testsOf(one.folder) : [])]),
    [...reached].flatMap(mainOf),
    others.flatMap(mainOf),
    seesTests && isOpen ? all.filter(isTest) : [],
  ];
  const seen = new Set([set]);
  return tiers
    .map((tier) => tier.filter((one) => !seen.has(one) && seen.add(one)))
    .filter((tier) => tier.length > 0);
}

function givenSets(sources: JavaSources, files: string[], given: readonly string[]): SourceSet[] {
  const roots = given.map((root) => folderAt('', root)!);
  const idle = roots.findIndex((root) => !files.some((file) => file.startsWith(root)));
  if (idle >= 0)
    refuseIdleSetting(sources, 'sourceRoots', () => `there is no Java file in "${given[idle]}".`);
  const encoding = sources.config.encoding ?? 'UTF-8';
  const isInside = (file: string): boolean => roots.some((root) => file.startsWith(root));
  const inside = { files: files.filter(isInside), encoding, tiers: [] };
  const rest = groupFiles(
    sources,
    files.filter((file) => !isInside(file)),
    readProjects(sources, files),
  );
  return [inside, { files: rest.flatMap((set) => set.files), encoding, tiers: [[inside]] }];
}

export function readLayout(sources: JavaSources): SourceSet[] {
  const files = sources.listing.files.filter((file) => file.endsWith('.java'));
  const { sourceRoots = [] } = sources.config;
  if (sourceRoots.length > 0) return givenSets(sources, files, sourceRoots);
  const projects = readProjects(sources, files);
  const sets = groupFiles(sources, files, projects);
  const byFolder = groupBy(sets, ({ project }) => project.folder);
  for (const set of sets) set.tiers = tiersOf(set, sets, byFolder, projects);
  return sets;
}

/** The jars that `classPath` names, in its order. */
export function jarsOf(sources: JavaSources): string[] {
  const jars = sources.listing.files.filter((file) => file.endsWith('.jar'));
  const named = (sources.config.classPath ?? []).flatMap((entry) => {
    const found = jars.filter(compileGlobs([entry]));
    if (found.length === 0)
      refuseIdleSetting(sources, 'classPath', () => `the fixture has no jar that is "${entry}".`);
    return found;
  });
  return [...new Set(named)];
}
