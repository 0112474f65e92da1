import { ownSettings, type Control, type Shrinking } from '../../language/index.js';
import { folderAt } from '../../model/index.js';
import { COMMANDS_FILE, PLACES } from './places.js';
import { settings, type CSettings, type CSources } from './settings.js';

/** Two headers need no entry in a compile_commands.json. */
function controlsFor(_: CSources, folder: string, mark: string): Control[] {
  const imported = { file: `${folder}control_used${mark}.h`, text: 'typedef int control_number;' };
  const text = `#include "control_used${mark}.h"\n\nextern control_number control_copy;`;
  return ['c', 'h'].map((ending) => ({
    importer: { file: `${folder}control_user${mark}.${ending}`, text },
    imported,
  }));
}

function fitConfig({ config, listing: { files } }: CSources): Partial<CSettings> {
  const includePaths = config.includePaths?.filter((path) =>
    files.some((file) => file.startsWith(folderAt('', path)!)),
  );
  const hasCommands = files.some((file) => file.endsWith(COMMANDS_FILE));
  return {
    ...ownSettings({ settings }, config),
    includePaths: includePaths?.length ? includePaths : undefined,
    compileCommands: hasCommands ? config.compileCommands : undefined,
  };
}

export const SHRINKING: Shrinking<CSettings> = {
  controls: controlsFor,
  fitConfig,
  toolchainSettings: [PLACES.setting],
};
