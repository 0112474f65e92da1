import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digestBytes, digestValue, foldersUpward, isFile } from './disk.js';

export const PACKAGE_NAME = 'nx-fixture-oracle';

/** This package's folder, from the bundle or from the sources. */
export const PACKAGE_ROOT = foldersUpward(dirname(fileURLToPath(import.meta.url))).find((folder) =>
  isFile(join(folder, 'package.json')),
)!;

export function packageVersion(): string {
  const text = readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8');
  return (JSON.parse(text) as { version: string }).version;
}

/** A digest of this package's own files with that extension, directly in each folder. */
export function digestPackageFiles(folders: readonly string[], extension: string): string {
  const files = folders.flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder))
      .filter((name) => name.endsWith(extension))
      .map((name) => `${folder}/${name}`),
  );
  return digestValue(
    Object.fromEntries(
      files.map((file) => [file, digestBytes(readFileSync(join(PACKAGE_ROOT, file)))]),
    ),
  );
}

/** The name of the installed npm package that a path is in, if it is in one. */
export function installedIn(path: string): string | undefined {
  return /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path.replaceAll('\\', '/'))?.[1];
}
