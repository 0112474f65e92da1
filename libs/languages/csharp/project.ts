// What one project file says about its compilation.
import { posix } from 'node:path';
import { definesOf } from '../../language/bridge/index.js';
import { compileGlobs, folderOf } from '../../model/index.js';
import { Evaluation, listIn, type Item } from './evaluation.js';
import { UNKNOWN } from './expressions.js';
import { languageOf, newestOf, readFramework, symbolsOf } from './frameworks.js';
import type { CSharpSources } from './settings.js';

export interface Project {
  /** The project file. The sources that are in no project share one that has none. */
  file?: string;
  name: string;
  languageVersion?: string;
  defines: string[];
  /** The source that the build would write. */
  generated: string;
  /** Project files, of which it also sees what they see if `isTransitive`. */
  references: string[];
  isTransitive: boolean;
  isWeb: boolean;
  sources: string[];
  doubts: string[];
}

const SYSTEM = [
  '',
  '.Collections.Generic',
  '.IO',
  '.Linq',
  '.Net.Http',
  '.Threading',
  '.Threading.Tasks',
];
const HOSTING = ['Configuration', 'DependencyInjection', 'Hosting', 'Logging'];
const WEB = ['Builder', 'Hosting', 'Http', 'Routing'];

function implicitUsings(sdk: string): string[] {
  return [
    ...SYSTEM.map((name) => `System${name}`),
    ...(/Web$|Worker$/.test(sdk) ? HOSTING.map((name) => `Microsoft.Extensions.${name}`) : []),
    ...(/Web$/.test(sdk)
      ? ['System.Net.Http.Json', ...WEB.map((name) => `Microsoft.AspNetCore.${name}`)]
      : []),
  ];
}

const isOn = (value: string): boolean => /^(true|enable)$/i.test(value);

function generatedBy(project: Evaluation): string {
  const implied = isOn(project.property('ImplicitUsings')) ? implicitUsings(project.sdk) : [];
  let usings = implied.map((name) => ({ name, prefix: '' }));
  const friends: string[] = [];
  for (const one of project.items) {
    if (one.type === 'InternalsVisibleTo') friends.push(...one.include);
    if (one.type === 'AssemblyAttribute' && /InternalsVisibleTo/.test(one.include.join()))
      friends.push(one.metadata('_Parameter1'));
    if (one.type !== 'Using') continue;
    const alias = one.metadata('Alias');
    const prefix = isOn(one.metadata('Static')) ? 'static ' : alias && `${alias} = `;
    usings = usings.filter(({ name }) => !one.remove.includes(name));
    usings.push(...one.include.map((name) => ({ name, prefix })));
  }
  return [
    ...usings
      .filter(({ name, prefix }) => /^[\p{L}\p{N}_.<>,= ]+$/u.test(prefix + name))
      .map(({ name, prefix }) => `global using ${prefix}global::${name};`),
    ...friends.map(
      (name) =>
        `[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(${JSON.stringify(name)})]`,
    ),
  ].join('\n');
}

/** The files that a list of items of one type ends up with. */
function filesOf(
  project: Evaluation,
  type: string,
  all: readonly string[],
  start: string[],
): string[] {
  const matching = (entries: Item['include']): string[] =>
    entries.flatMap((entry) => {
      const path = project.pathOf(entry);
      if (!path || !/[*?]/.test(path))
        return all.filter((one) => one.toLowerCase() === path?.toLowerCase());
      const matches = compileGlobs([
        path
          .toLowerCase()
          .replace(/[[\]{}()!+@|]/g, '?')
          .replace(/\*\*(?=[^/])/g, '**/*'),
      ]);
      return all.filter((one) => matches(one.toLowerCase()));
    });
  const files = new Set(start);
  for (const item of project.items.filter((one) => one.type === type)) {
    if (/^false$/i.test(item.metadata('ReferenceOutputAssembly'))) continue;
    const excluded = new Set(matching(item.exclude));
    for (const file of matching(item.include)) if (!excluded.has(file)) files.add(file);
    for (const file of matching(item.remove)) files.delete(file);
  }
  return all.filter((file) => files.has(file));
}

export const symbolsIn = ({ config }: CSharpSources): string[] =>
  definesOf(config).map((one) => one.replace(/=.*/, ''));

export function readProject(
  sources: CSharpSources,
  file: string,
  all: { sources: readonly string[]; projects: readonly string[] },
): Project {
  const first = new Evaluation(sources, file);
  const offered = listIn(first.property('TargetFramework') || first.property('TargetFrameworks'));
  const name = offered.find((one) => one === sources.config.framework) ?? newestOf(offered);
  const project = name ? new Evaluation(sources, file, name) : first;
  const framework = readFramework(name ?? '');
  const isOff = (property: string): boolean => /^false$/i.test(project.property(property));
  const takesAll =
    project.sdk && !isOff('EnableDefaultItems') && !isOff('EnableDefaultCompileItems');
  const inside = takesAll ? all.sources.filter((one) => one.startsWith(folderOf(file))) : [];
  const configuration = project.property('Configuration').toUpperCase().replace(/[ -]/g, '_');
  const assembly = project.property('AssemblyName');
  return {
    file,
    name: assembly && !assembly.includes(UNKNOWN) ? assembly : posix.parse(file).name,
    languageVersion: project.property('LangVersion') || (framework && languageOf(framework)),
    defines: [
      ...project
        .property('DefineConstants')
        .split(/[;,\s]+/)
        .filter((one) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(one)),
      ...(project.sdk ? [configuration, ...(framework ? symbolsOf(framework) : [])] : []),
      ...symbolsIn(sources),
    ],
    generated: generatedBy(project),
    references: filesOf(project, 'ProjectReference', all.projects, []),
    isTransitive:
      project.sdk !== '' && !isOn(project.property('DisableTransitiveProjectReferences')),
    isWeb:
      /\.(Web|Razor|Worker)$/.test(project.sdk) ||
      project.items.some(({ include }) => include.includes('Microsoft.AspNetCore.App')),
    sources: filesOf(project, 'Compile', all.sources, inside),
    doubts: [...new Set(project.doubts)],
  };
}
