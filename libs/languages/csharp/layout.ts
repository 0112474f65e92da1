// The projects of a fixture, in the order in which they can be compiled.
import { displayPath } from '../../files/index.js';
import { refuseIdleSetting } from '../../language/index.js';
import { closure, compileGlobs, folderOf, InputError } from '../../model/index.js';
import { readProject, symbolsIn, type Project } from './project.js';
import type { CSharpSources } from './settings.js';

export interface Layout {
  /** Each has all the projects that it sees as its `references`. */
  projects: Project[];
  /** The project that each source is read in. One that its project leaves out has none. */
  owners: Map<string, Project>;
}

export function assembliesOf(sources: CSharpSources): string[] {
  const all = sources.listing.files.filter((file) => file.endsWith('.dll'));
  const found = (sources.config.assemblies ?? []).flatMap((entry) => {
    const own = all.filter(compileGlobs([entry]));
    if (own.length === 0)
      refuseIdleSetting(sources, 'assemblies', () => `the fixture has no .dll that is "${entry}".`);
    return own;
  });
  return [...new Set(found)];
}

function inOrder({ listing }: CSharpSources, all: ReadonlyMap<string, Project>): Project[] {
  const sorted = new Set<Project>();
  const visit = (file: string, chain: readonly string[]): void => {
    if (chain.includes(file))
      throw new InputError(
        `${displayPath(listing.locate(file))}: the projects refer to each other: ${[...chain.slice(chain.indexOf(file)), file].join(' → ')}.`,
      );
    const project = all.get(file)!;
    if (sorted.has(project)) return;
    for (const other of project.references) visit(other, [...chain, file]);
    sorted.add(project);
  };
  for (const file of all.keys()) visit(file, []);
  return [...sorted];
}

export function readLayout(sources: CSharpSources): Layout {
  const ending = (end: string): string[] =>
    sources.listing.files.filter((one) => one.endsWith(end));
  const all = { sources: ending('.cs'), projects: ending('.csproj') };
  const read = new Map(all.projects.map((file) => [file, readProject(sources, file, all)]));
  const projects = inOrder(sources, read).map((project) => {
    const next = (file: string): string[] =>
      project.isTransitive ? read.get(file)!.references : [];
    const references = [...closure(project.references, next)];
    return {
      ...project,
      references,
      isWeb: project.isWeb || references.some((one) => read.get(one)!.isWeb),
    };
  });

  const owners = new Map<string, Project>();
  const nearness = ({ file }: Project, source: string): number =>
    source.startsWith(folderOf(file!)) ? folderOf(file!).length : -1;
  for (const project of projects) {
    for (const source of project.sources) {
      const owner = owners.get(source);
      if (!owner || nearness(project, source) > nearness(owner, source))
        owners.set(source, project);
    }
  }
  const loose: Project = {
    ...{ name: 'fixture', defines: symbolsIn(sources), generated: '', doubts: [] },
    ...{ references: [], isTransitive: false, isWeb: false },
    sources: all.sources.filter(
      (one) => !owners.has(one) && projects.every((project) => nearness(project, one) < 0),
    ),
  };
  for (const source of loose.sources) owners.set(source, loose);
  return { projects: [...projects, loose], owners };
}
