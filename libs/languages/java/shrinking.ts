import { ownSettings, type Control, type Shrinking } from '../../language/index.js';
import { compileGlobs, folderAt } from '../../model/index.js';
import { PLACES } from './places.js';
import { settings, type JavaSettings, type JavaSources } from './settings.js';

/** Each class is in the package of the folder that is added for it, whatever that is in. */
function controlsFor(_: JavaSources, folder: string, mark: string): Control[] {
  const [used, user] = [`controlused${mark}`, `controluser${mark}`];
  const root = /^(.*?\/)??src\/[^/]+\/java\//.exec(folder)?.[0] ?? folder;
  const imported = {
    file: `${root}${used}/Used.java`,
    text: `package ${used};\n\npublic class Used {}`,
  };
  const body = 'class User {\n  Used used;\n}';
  return [
    {
      file: `${root}${user}/User.java`,
      text: `package ${user};\n\nimport ${used}.Used;\n\n${body}`,
    },
    { file: `${root}${used}/User.java`, text: `package ${used};\n\n${body}` },
  ].map((importer) => ({ importer, imported }));
}

function fitConfig({ config, listing: { files } }: JavaSources): Partial<JavaSettings> {
  const kept = (
    entries: string[] = [],
    fits: (entry: string) => (file: string) => boolean,
  ): string[] | undefined => {
    const left = entries.filter((entry) => files.some(fits(entry)));
    return left.length > 0 ? left : undefined;
  };
  return {
    ...ownSettings({ settings }, config),
    sourceRoots: kept(
      config.sourceRoots,
      (root) => (file) => file.endsWith('.java') && file.startsWith(folderAt('', root)!),
    ),
    classPath: kept(
      config.classPath,
      (entry) => (file) => file.endsWith('.jar') && compileGlobs([entry])(file),
    ),
  };
}

export const SHRINKING: Shrinking<JavaSettings> = {
  controls: controlsFor,
  fitConfig,
  toolchainSettings: [PLACES.setting],
};
