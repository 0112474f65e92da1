import { fileURLToPath } from 'node:url';
import { InputError, messageOf, normalizePath, remember } from '../../model/index.js';

/** A path or a URI as a file of the fixture. One outside stays absolute. */
export type ToFile = (given: string) => string;

export interface FixturePaths {
  toFile: ToFile;
  files: ReadonlySet<string>;
}

export function toPath(given: string): string {
  try {
    return /^file:\//i.test(given) ? fileURLToPath(given) : given;
  } catch (cause) {
    throw new InputError(`"${given}" is not the URI of a file: ${messageOf(cause)}.`, { cause });
  }
}

/** `roots` are the fixture's copy, from which a relative path starts, and the fixture itself. */
export function filesUnder(roots: readonly string[]): ToFile {
  const prefixes = roots.map((root) => `${normalizePath(root)}/`);
  const known = new Map<string, string>();
  return (given) =>
    remember(known, given, () => {
      const path = normalizePath(toPath(given));
      const whole = path.startsWith('../') ? normalizePath(prefixes[0] + path) : path;
      return whole.slice(prefixes.find((prefix) => whole.startsWith(prefix))?.length);
    });
}
