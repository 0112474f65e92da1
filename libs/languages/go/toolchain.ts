// Finds a Go, and builds and starts the helper with it.
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../files/index.js';
import {
  compareVersions,
  failedWith,
  type HelperKind,
  type Identified,
  type Toolchain,
  type ToolchainKind,
} from '../../language/bridge/index.js';
import { runChild, withoutVariables, type Environment } from '../../process/index.js';
import { HELPER_FOLDER, PLACES } from './places.js';
import { OFFLINE, STEERING } from './variables.js';
import { DEFAULT_PLATFORM } from './settings.js';

const environmentOf = (inherited: Environment): Environment => ({
  ...withoutVariables(inherited, STEERING),
  ...OFFLINE,
  GOWORK: 'off',
  CGO_ENABLED: '0',
});

async function ask(program: Toolchain['program'], timeoutSeconds: number): Promise<Identified> {
  const args = ['env', 'GOVERSION', 'GOROOT'];
  const ending = await runChild({ ...program, args }, { timeoutSeconds });
  if (ending.exitCode !== 0) return failedWith(ending);
  const [full = '', home] = ending.stdout.toString().split(/\r?\n/);
  const version = /go(\d+(?:\.\d+)*)/.exec(full)?.[1];
  if (!version || !home) return { problem: 'does not tell its version as Go does' };
  return { name: `Go ${full.replace(/^go/, '')}`, version, home };
}

export const GO: ToolchainKind = {
  ...PLACES,
  title: 'Go toolchain',
  program: 'go',
  variable: 'FIXTURE_ORACLE_GO',
  homeVariable: 'GOROOT',
  installations: [
    '~/sdk/*',
    '~/.goenv/versions/*',
    '~/.asdf/installs/golang/*/go',
    '~/.local/share/mise/installs/go/*',
  ],
  oldest: '1.22',
  remedy: 'Install Go 1.22 or later',
  environment: environmentOf,
  ask,
};

export const helperIn = (folder: string): string =>
  join(folder, process.platform === 'win32' ? 'helper.exe' : 'helper');

export const HELPER: HelperKind = {
  name: 'go',
  sources: { folders: [HELPER_FOLDER], extension: '.go' },
  build: ({ program }, folder) => [
    {
      ...program,
      args: ['build', '-buildvcs=false', '-o', helperIn(folder), '.'],
      cwd: join(PACKAGE_ROOT, HELPER_FOLDER),
    },
  ],
  start: ({ program, version }, folder) => ({
    file: helperIn(folder),
    args: [],
    cwd: folder,
    environment: {
      ...program.environment,
      GOOS: DEFAULT_PLATFORM.goos,
      GOARCH: DEFAULT_PLATFORM.goarch,
      // The helper's go.mod names an old Go, which would turn generic aliases off in a newer one.
      ...(compareVersions(version, '1.23') >= 0 && { GODEBUG: 'gotypesalias=1' }),
    },
  }),
};
