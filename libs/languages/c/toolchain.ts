// Finds a Clang and its libclang, and builds and starts the helper with them.
import { dirname, join, resolve } from 'node:path';
import { isFolder, PACKAGE_ROOT, readFolder } from '../../files/index.js';
import {
  failedWith,
  type HelperKind,
  type Identified,
  type Toolchain,
  type ToolchainKind,
} from '../../language/bridge/index.js';
import { runChild, withoutVariables } from '../../process/index.js';
import { HELPER_FOLDER, PLACES, STEERING } from './places.js';

/** The library of the same release, whose name on Linux has its number or that of the interface. */
function libraryIn(home: string, version: string): string | undefined {
  const pattern = RegExp(`^libclang(-${parseInt(version)})?\\.(so(\\.\\d+)?|dylib|lib)$`);
  return ['lib64', 'lib']
    .map((name) => join(home, name))
    .filter(isFolder)
    .flatMap((folder) =>
      readFolder(folder).flatMap(({ name }) => (pattern.test(name) ? join(folder, name) : [])),
    )
    .sort()[0];
}

async function ask(program: Toolchain['program'], timeoutSeconds: number): Promise<Identified> {
  const args = ['-v', '-print-resource-dir'];
  const ending = await runChild({ ...program, args }, { timeoutSeconds });
  if (ending.exitCode !== 0) return failedWith(ending);
  const [, apple = '', version] =
    /(Apple )?clang version (\d+(?:\.\d+)*)/.exec(ending.stderr) ?? [];
  if (!version) return { problem: 'does not tell its version as Clang does' };
  const home = resolve(ending.stdout.toString().trim(), '../../..');
  if (!libraryIn(home, version)) return { problem: 'has no libclang beside it' };
  return { name: `${apple}Clang ${version}`, version, home };
}

export const CLANG: ToolchainKind = {
  ...PLACES,
  title: 'Clang',
  program: 'clang',
  variable: 'FIXTURE_ORACLE_CLANG',
  homeVariable: 'LLVM_PATH',
  installations: [
    '/usr/lib/*',
    '/opt/homebrew/opt/*',
    '~/.asdf/installs/clang/*',
    '~/.local/share/mise/installs/clang/*',
  ],
  oldest: '14',
  remedy: 'Install Clang 14 or later, with libclang',
  environment: (inherited) => withoutVariables(inherited, STEERING),
  ask,
};

const helperIn = (folder: string): string =>
  join(folder, process.platform === 'win32' ? 'helper.exe' : 'helper');

export const HELPER: HelperKind = {
  name: 'clang',
  sources: { folders: [HELPER_FOLDER], extension: 'pp' },
  build: ({ program, home, version }, folder) => {
    const library = libraryIn(home, version)!;
    const linking = ['-pthread', '-Xlinker', '-rpath', '-Xlinker', dirname(library)];
    return [
      {
        ...program,
        args: [
          ...['--driver-mode=g++', '-std=c++17', '-O1', 'main.cpp', library],
          ...(process.platform === 'win32' ? [] : linking),
          ...['-o', helperIn(folder)],
        ],
        cwd: join(PACKAGE_ROOT, HELPER_FOLDER),
      },
    ];
  },
  start: ({ program }, folder) => ({ ...program, file: helperIn(folder), args: [], cwd: folder }),
};
