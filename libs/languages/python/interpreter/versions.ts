import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isFolder } from '../../../files/index.js';
import { findCommands, readVariable, type Environment, type Host } from '../../../process/index.js';
import type { Identity } from './identity.js';
import { interpreterIn } from './layouts.js';

export interface VersionRequest {
  implementation?: string;
  /** One to three numbers, such as `['3', '12']`. */
  numbers: string[];
}

/** A program with its leading arguments, as in `py -3.12`. */
export type Program = readonly [file: string, ...args: string[]];

/** Reads `3.12`, `3.12.1`, `3.13t`, `pypy3.10-7.3.12` and `cpython@3.12`. */
export function parseVersion(text: string): VersionRequest | undefined {
  const match =
    /^(?:(cpython|pypy|graalpy)[-@]?)?(\d+(?:\.\d+){0,2})((a|b|rc)\d+)?t?([-+].*)?$/.exec(text);
  return match ? { implementation: match[1], numbers: match[2]!.split('.') } : undefined;
}

export function satisfies(request: VersionRequest, identity: Identity): boolean {
  const actual = identity.version.split(/[.-]/);
  return (
    (request.implementation ?? identity.implementation) === identity.implementation &&
    request.numbers.every((number, index) => number === actual[index])
  );
}

/** Where pyenv, uv, asdf and mise keep their installations, one in each subfolder. */
export function managerFolders(environment: Environment, host: Host): string[] {
  const read = (name: string): string | undefined => readVariable(environment, name, host);
  const home = read('HOME') ?? read('USERPROFILE') ?? homedir();
  const data = read('XDG_DATA_HOME') ?? read('APPDATA') ?? join(home, '.local/share');
  return [
    join(
      read('PYENV_ROOT') ?? join(home, host.isWindows ? '.pyenv/pyenv-win' : '.pyenv'),
      'versions',
    ),
    read('UV_PYTHON_INSTALL_DIR') ?? join(data, 'uv/python'),
    join(read('ASDF_DATA_DIR') ?? join(home, '.asdf'), 'installs/python'),
    join(read('MISE_DATA_DIR') ?? join(data, 'mise'), 'installs/python'),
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
  const minor = request.numbers.slice(0, 2).join('.');
  const { implementation = 'cpython' } = request;
  const stem = implementation === 'cpython' ? 'python' : implementation;
  const onPath = (name: string): string[] => findCommands(name, environment, host);
  const files = [
    ...onPath(stem + minor),
    ...installed(request, environment, host),
    ...onPath(`${stem}3`),
    ...onPath(stem),
  ];
  return [
    ...[...new Set(files)].map((file): Program => [file]),
    ...onPath('py').map((file): Program => [file, `-${minor}`]),
  ];
}
