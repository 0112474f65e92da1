// What the helper is asked. Request.cs describes it.
import type { Toolchain } from '../../language/bridge/index.js';
import { fitsSizeLimit, measureSource, selectedBy } from '../../language/index.js';
import { closure } from '../../model/index.js';
import { assembliesOf, type Layout } from './layout.js';
import type { CSharpSources } from './settings.js';
import { libraryOf } from './toolchain.js';

export function projectsFor(
  sources: CSharpSources,
  layout: Layout,
  toolchain: Toolchain,
): object[] {
  const { listing } = sources;
  const isSelected = selectedBy(sources);
  const toInput = (name: string): object => ({ name, path: listing.locate(name) });
  const assemblies = assembliesOf(sources).map(toInput);
  const isRead = (file: string): boolean => {
    if (isSelected(file)) measureSource(sources, file);
    return isSelected(file) || fitsSizeLimit(sources, file);
  };
  const needed = closure(
    [...layout.owners].flatMap(([file, project]) => (isSelected(file) ? project : [])),
    ({ references }) => layout.projects.filter(({ file }) => references.includes(file!)),
  );
  const projects = layout.projects.filter((one) => needed.has(one));
  return projects.map((project) => {
    const { name, languageVersion, defines, generated, references, isWeb } = project;
    const libraries = [
      libraryOf(toolchain, 'NETCore'),
      isWeb && libraryOf(toolchain, 'AspNetCore'),
    ];
    return {
      ...{ name, languageVersion, defines, generated, assemblies },
      references: references.map((file) => projects.findIndex((one) => one.file === file)),
      libraries: libraries.filter(Boolean),
      files: project.sources.filter(isRead).map((file) => ({
        ...toInput(file),
        isReported: isSelected(file) && layout.owners.get(file) === project,
      })),
    };
  });
}
