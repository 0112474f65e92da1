import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digestBytes, digestValue, foldersUpward, isFolder } from '../fixture/index.js';

/** This package's folder, from the bundle or from the sources. */
export const PACKAGE_ROOT = foldersUpward(dirname(fileURLToPath(import.meta.url))).find((folder) =>
  isFolder(join(folder, 'python-helpers')),
)!;

export function packageVersion(): string {
  const text = readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8');
  return (JSON.parse(text) as { version: string }).version;
}

/** A digest of this package's own files with that extension, directly in each folder. */
function digestPackageFiles(folders: readonly string[], extension: string): string {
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

export function digestPythonHelpers(): string {
  return digestPackageFiles(['python-helpers', 'python-helpers/oracle_helper'], '.py');
}

/** The version and the code of this package, which a cached result depends on. */
export function describePackage(): string {
  const code = digestValue([
    digestPackageFiles(['dist'], '.js'),
    digestPythonHelpers(),
    digestPackageFiles(['libs/score/presets'], '.py'),
  ]);
  return `nx-fixture-oracle ${packageVersion()} ${code}`;
}
