import { pathsOf, runnableForms, type Environment, type Host } from '../../../process/index.js';

const POSIX_LAYOUT = ['bin/python', 'bin/python3'];
// A virtual environment has Scripts. Conda and plain installations have the program at the top.
const WINDOWS_LAYOUT = ['Scripts/python.exe', 'python.exe', 'Scripts/python'];

/** The interpreter of a virtual environment, a conda environment or an installation. */
export function interpreterIn(
  folder: string,
  environment: Environment,
  host: Host,
): string | undefined {
  const layout = host.isWindows
    ? [...WINDOWS_LAYOUT, ...POSIX_LAYOUT]
    : [...POSIX_LAYOUT, ...WINDOWS_LAYOUT];
  for (const place of layout) {
    const [found] = runnableForms(pathsOf(host).join(folder, place), environment, host);
    if (found) return found;
  }
  return undefined;
}

export function isPath(request: string): boolean {
  return /[/\\]|^\.|^[A-Za-z]:/.test(request);
}

/** Backslashes count as separators everywhere, since a config is shared between systems. */
export function resolveRequest(request: string, base: string, host: Host): string {
  return isPath(request) ? pathsOf(host).resolve(base, request.replaceAll('\\', '/')) : request;
}
