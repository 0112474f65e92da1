import { join } from 'node:path';
import type { KnownPreset } from '../../language/index.js';
import { STEERING } from './places.js';

/** Maven and Gradle would run the fixture's code, and download what it depends on. */
const JAVA = {
  import: { maven: { enabled: false }, gradle: { enabled: false } },
  autobuild: { enabled: false },
  // To ask for these is to get the project's files.
  project: { sourcePaths: ['{sourceRoots}'] },
};

/** jdtls tells its version only in the name of a jar. Its launcher needs Python too. */
const FIND_VERSION = `import pathlib, shutil, sys
home = pathlib.Path(shutil.which("jdtls") or sys.exit("jdtls is not on the PATH.")).resolve().parents[1]
places = [".", "libexec", "libexec/jdtls", "share/java/jdtls", "packages/jdtls"]
jars = [jar.stem for place in places for jar in home.glob(place + "/plugins/org.eclipse.jdt.ls.core_*")]
print(max(jars) if jars else sys.exit('Its jars were not found. Give the tool a "version" command.'))`;

export const PRESETS: Readonly<Record<string, KnownPreset>> = {
  jdeps: {
    command: ['{java}', '{javaHelper}'],
    version: ['{jdeps}', '--version'],
    env: { LC_ALL: 'C.UTF-8' },
    format: 'map',
    tolerate: ['signatures'],
    hiddenVariables: STEERING,
  },
  jdtls: {
    command: ['jdtls', '--jvm-arg=-XX:TieredStopAtLevel=1'],
    version: ['python3', '-c', FIND_VERSION],
    env: { LC_ALL: 'C.UTF-8' },
    format: 'lsp',
    settings: { java: JAVA },
    initializationOptions: { settings: { java: JAVA } },
    hiddenVariables: STEERING,
    setUp: ({ spareFolder }) => ({
      args: ['-configuration', join(spareFolder, 'settings'), '-data', join(spareFolder, 'data')],
    }),
  },
};
