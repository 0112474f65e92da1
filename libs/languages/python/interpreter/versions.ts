import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isFolder } from '../../../files/index.js';
import { findCommands, readVariable, type Environment, type Host } from '../../../process/index.js';
import { interpreterIn } from './layouts.js';
import { parseVersion, satisfies, type VersionRequest } from './requests.js';

/** A program with its leading arguments, as in `py -3.12`. */
export type Program = readonly [file: string, ...args: string[]];

/** A range is looked for by name among these, the newest first. */
const MINORS = Array.from({ length: 22 }, (_, index) => `3.${30 - index}`);
const PATCHES = Array.from({ length: 50 }, (_, index) => index);

/** Where pyenv, uv, asdf and mise keep their installations, one in each subfolder. */
export function managerFolders(environment: Environment, host: Host): string[] {
  const read = (name: string): string | undefined => readVariable(environment, name, host);
  const home = read('HOME') ?? read('USERPROFILE') ?? homedir();
  const dataIn = (variable: string, folder: string): string =>
    host.isWindows ? (read(variable) ?? join(home, folder)) : join(home, '.local/share');
  const xdg = read('XDG_DATA_HOME');
  const [roaming, local] = [
    dataIn('APPDATA', 'AppData/Roaming'),
    dataIn('LOCALAPPDATA', 'AppData/Local'),
  ];
  const uvData = host.isWindows ? roaming : (xdg ?? roaming);
  const uv = read('UV_PYTHON_INSTALL_DIR');
  return [
    join(
      read('PYENV_ROOT') ?? join(home, host.isWindows ? '.pyenv/pyenv-win' : '.pyenv'),
      'versions',
    ),
    // Early releases of uv used `data`, and later ones keep to it where it is there.
    ...(uv ? [uv] : [join(uvData, 'uv/python'), join(uvData, 'uv/data/python')]),
    join(read('ASDF_DATA_DIR') ?? join(home, '.asdf'), 'installs/python'),
    join(read('MISE_DATA_DIR') ?? join(xdg ?? local, 'mise'), 'installs/python'),
  ];
}

function installed(request: VersionRequest, environment: Environment, host: Host): string[] {
  const fits = (name: string): boolean => {
    const { implementation = 'cpython', numbers = [] } = parseVersion(name) ?? {};
    return satisfies(request, { implementation, version: numbers.join('.') });
  };
  return managerFolders(environment, host)
    .filter(isFolder)
    .flatMap((folder) =>
      readdirSync(folder)
        .filter(fits)
        .sort((left, right) => right.localeCompare(left, 'en', { numeric: true }))
        .flatMap((name) => interpreterIn(join(folder, name), environment, host) ?? []),
    );
}

/** Programs that may be the version, likeliest first. Each must still be asked. */
export function programsFor(
  request: VersionRequest,
  environment: Environment,
  host: Host,
): Program[] {
  const { implementation = 'cpython', numbers, variant = '' } = request;
  const stem = implementation === 'cpython' ? 'python' : implementation;
  const mayFit = (minor: string): boolean =>
    PATCHES.some((patch) => satisfies(request, { implementation, version: `${minor}.${patch}` }));
  const isRange = numbers.length < 2;
  const minors = isRange ? MINORS.filter(mayFit) : [numbers.slice(0, 2).join('.')];
  const onPath = (name: string): string[] => findCommands(name, environment, host);
  const byMinor = minors.flatMap((minor) => [stem + minor + variant, stem + minor].flatMap(onPath));
  const managed = installed(request, environment, host);
  const plain = [...onPath(`${stem}3`), ...onPath(stem)];
  // A range takes the usual Python if that will do.
  const files = isRange ? [...plain, ...managed, ...byMinor] : [...byMinor, ...managed, ...plain];
  const launched = isRange ? ['3', ...minors] : minors;
  return [
    ...[...new Set(files)].map((file): Program => [file]),
    ...onPath('py').flatMap((file) => launched.map((minor): Program => [file, `-${minor}`])),
  ];
}
