import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../files/index.js';
import type { Environment } from './caller.js';

/** What differs between systems, as a value, so that each can be tested on any other. */
export interface Host {
  isWindows: boolean;
  canRun(file: string): boolean;
}

export const THIS_HOST: Host = {
  isWindows: process.platform === 'win32',
  canRun(file) {
    try {
      // Not `stat`, which fails on the aliases that the Microsoft Store installs.
      accessSync(file, constants.X_OK);
      return !isFolder(file);
    } catch {
      return false;
    }
  },
};

export const pathsOf = (host: Host): path.PlatformPath =>
  host.isWindows ? path.win32 : path.posix;

/** Windows ignores the case of a variable's name. The last spelling is the latest one set. */
export function readVariable(
  environment: Environment,
  name: string,
  host: Host = THIS_HOST,
): string | undefined {
  const key = host.isWindows
    ? Object.keys(environment).findLast((one) => one.toUpperCase() === name)
    : name;
  return (key && environment[key]) || undefined;
}

/** The programs that `file` can stand for: on Windows, also `file.exe`, `file.cmd` and so on. */
export function runnableForms(file: string, environment: Environment, host: Host): string[] {
  if (!host.isWindows) return host.canRun(file) ? [file] : [];
  const known = readVariable(environment, 'PATHEXT', host) ?? '.COM;.EXE;.BAT;.CMD';
  const extensions = known.toLowerCase().split(';').filter(Boolean);
  const isComplete = extensions.some((extension) => file.toLowerCase().endsWith(extension));
  const forms = isComplete ? [file] : extensions.map((extension) => file + extension);
  return forms.filter((form) => host.canRun(form));
}

/** Every program of that name on the PATH, in order. The working directory is never searched. */
export function findCommands(
  name: string,
  environment: Environment,
  host: Host = THIS_HOST,
): string[] {
  const paths = pathsOf(host);
  const folders = (readVariable(environment, 'PATH', host) ?? '')
    .split(paths.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => paths.isAbsolute(folder));
  return [...new Set(folders)].flatMap((folder) =>
    runnableForms(paths.join(folder, name), environment, host),
  );
}
