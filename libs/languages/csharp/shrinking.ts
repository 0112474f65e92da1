import { ownSettings, type Control, type Shrinking } from '../../language/index.js';
import { compileGlobs } from '../../model/index.js';
import { PLACES } from './places.js';
import { settings, type CSharpSettings, type CSharpSources } from './settings.js';

/** A project may list its files one by one, so the top of the fixture is tried too. */
function controlsFor(_: CSharpSources, folder: string, mark: string): Control[] {
  const [used, user] = [`ControlUsed${mark}`, `ControlUser${mark}`];
  return [...new Set([folder, ''])].map((place) => ({
    importer: { file: `${place}${user}.cs`, text: `class ${user} : ${used} { }` },
    imported: { file: `${place}${used}.cs`, text: `class ${used} { }` },
  }));
}

function fitConfig({ config, listing: { files } }: CSharpSources): Partial<CSharpSettings> {
  const libraries = files.filter((file) => file.endsWith('.dll'));
  const assemblies = config.assemblies?.filter((entry) => libraries.some(compileGlobs([entry])));
  return {
    ...ownSettings({ settings }, config),
    assemblies: assemblies?.length ? assemblies : undefined,
  };
}

export const SHRINKING: Shrinking<CSharpSettings> = {
  controls: controlsFor,
  fitConfig,
  toolchainSettings: [PLACES.setting],
};
