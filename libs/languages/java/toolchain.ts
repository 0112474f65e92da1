// Finds a JDK, and tells its version without starting it.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFile, PACKAGE_ROOT, readFolder, readTextFile } from '../../files/index.js';
import type {
  HelperKind,
  Identified,
  Toolchain,
  ToolchainKind,
} from '../../language/bridge/index.js';
import {
  describeEnding,
  runChild,
  withoutVariables,
  type Environment,
} from '../../process/index.js';
import { HELPER_FOLDER, PLACES, STEERING } from './places.js';

export const programIn = (home: string, name: string): string =>
  join(home, 'bin', process.platform === 'win32' ? `${name}.exe` : name);

function readRelease(home: string): Identified | undefined {
  const text = readTextFile(join(home, 'release')) ?? '';
  const full = /^JAVA_VERSION="?([^"\s]+)/m.exec(text)?.[1];
  // Up to Java 8, a version starts with "1.".
  const version = full && /^(?:1\.)?(\d+(?:\.\d+)*)/.exec(full)?.[1];
  if (!version || !isFile(programIn(home, 'java'))) return undefined;
  return { name: `JDK ${full}`, version, home };
}

/** Only the shim of a version manager has to be started, to learn where it leads. */
async function ask(program: Toolchain['program'], timeoutSeconds: number): Promise<Identified> {
  const direct = readRelease(dirname(dirname(realpathSync(program.file))));
  if (direct) return direct;
  const args = ['-J-XshowSettings:properties', '-version'];
  const ending = await runChild({ ...program, args }, { timeoutSeconds });
  if (ending.exitCode !== 0) return { problem: describeEnding(ending) };
  const home = /^\s*java\.home = (.+?)\r?$/m.exec(ending.stderr)?.[1];
  return (home && readRelease(home)) || { problem: 'is in no JDK that has a "release" file' };
}

const withoutSteering = (inherited: Environment): Environment => ({
  ...withoutVariables(inherited, STEERING),
  // In any other locale, a JVM cannot open a path that is not ASCII.
  LC_ALL: 'C.UTF-8',
});

export const JDK: ToolchainKind = {
  ...PLACES,
  title: 'JDK',
  program: 'javac',
  variable: 'FIXTURE_ORACLE_JDK',
  homeVariable: 'JAVA_HOME',
  installations: [
    '~/.sdkman/candidates/java/*',
    '~/.asdf/installs/java/*',
    '~/.local/share/mise/installs/java/*',
    '~/.jenv/versions/*',
    '~/.jdks/*',
    '~/.gradle/jdks/*',
    '~/Library/Java/JavaVirtualMachines/*/Contents/Home',
    '/Library/Java/JavaVirtualMachines/*/Contents/Home',
    '/usr/lib/jvm/*',
  ],
  oldest: '17',
  remedy: 'Install a JDK, version 17 or later',
  environment: withoutSteering,
  ask,
};

// A run is short, so the optimizing compiler would cost more than it gains.
const JVM_OPTIONS = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

/** The arguments that start one of the helper's programs. A JVM would log to standard output. */
export const argsFor = (folder: string, main: string): string[] => [
  ...JVM_OPTIONS,
  ...['-Xlog:disable', '-Xmn128m', '-XX:MaxRAMPercentage=50', '-Duser.language=en'],
  ...['-cp', folder, `helper.${main}`],
];

export const HELPER: HelperKind = {
  name: 'java',
  sources: { folders: [HELPER_FOLDER], extension: '.java' },
  build: ({ program, home }, folder) => {
    const cwd = join(PACKAGE_ROOT, HELPER_FOLDER);
    const files = readFolder(cwd)
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.java'));
    const options = [...JVM_OPTIONS.map((one) => `-J${one}`), '-proc:none', '-encoding', 'UTF-8'];
    return [
      {
        ...program,
        file: programIn(home, 'javac'),
        args: [...options, '-d', folder, ...files],
        cwd,
      },
    ];
  },
  start: ({ program, home }, folder) => ({
    ...program,
    file: programIn(home, 'java'),
    args: argsFor(folder, 'Main'),
    cwd: folder,
  }),
};
