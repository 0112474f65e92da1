import type { ToolchainPlaces } from '../../language/bridge/index.js';

/** The helper's sources, from this package's folder. */
export const HELPER_FOLDER = 'libs/languages/java/helper';

/** Where users choose a JDK: the files are those of jenv, SDKMAN! and asdf. */
export const PLACES: ToolchainPlaces = {
  setting: 'jdk',
  versionFiles: {
    '.java-version': /^\s*(\S+)/,
    '.sdkmanrc': /^\s*java\s*=\s*(\S+)/m,
    '.tool-versions': /^\s*java[ \t]+(\S+)/m,
  },
};

/** The variables that give a JVM or javac more options or classes. */
export const STEERING =
  /^(_JAVA_\w+|JAVA_TOOL_OPTIONS|JDK_\w+_OPTIONS|\w*JAVA_OPTIONS|CLASSPATH)$/i;
