import type { Control } from '../../language/index.js';
import { moduleFinder } from './layout.js';
import { readModules } from './modules.js';
import type { GoSources } from './settings.js';

/** Each pair has folders of its own, so that its package's name clashes with none. */
export function controlsFor(sources: GoSources, folder: string, mark: string): Control[] {
  const modules = readModules(sources);
  const owner = modules[moduleFinder(modules)(folder)]!;
  const [used, user] = [`controlused${mark}`, `controluser${mark}`];
  const imported = (place: string): Control['imported'] => ({
    file: `${place}${used}/used.go`,
    text: `package ${used}\n\nconst Value = 1`,
  });
  const across = (place: string): Control => {
    const path = [owner.path, `${place.slice(owner.folder.length)}${used}`].filter(Boolean);
    const text = `package ${user}\n\nimport ${JSON.stringify(path.join('/'))}\n\nconst Copy = ${used}.Value`;
    return { importer: { file: `${place}${user}/user.go`, text }, imported: imported(place) };
  };
  const within = (place: string): Control => ({
    importer: { file: `${place}${used}/user.go`, text: `package ${used}\n\nconst Copy = Value` },
    imported: imported(place),
  });
  return [...new Set([folder, owner.folder])].flatMap((place) => [across(place), within(place)]);
}
