// Finds what a name in `languagePackages`, or an import in a package's code, stands for.
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import * as z from 'zod';
import {
  foldersUpward,
  isFile,
  isFolder,
  readJsonFile,
  statIfPresent,
} from '../../../files/index.js';
import { DEFAULTS_FILE, LanguageError } from '../../index.js';

export const isPathSpecifier = (specifier: string): boolean =>
  /^(\.\.?(\/|$)|\/|[A-Za-z]:\/)/.test(specifier);

export const packageNameOf = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)![0];

/** The real folder of the package that code in `folder` gets by a name. */
export function findPackage(name: string, folder: string): string | undefined {
  const found = foldersUpward(folder)
    .map((one) => join(one, 'node_modules', name))
    .find(isFolder);
  return found && realpathSync(found);
}

/** The file that Node loads for a specifier in `from`, with `import` or else with `require`. */
export function findModule(specifier: string, from: string): string | undefined {
  const ways = [
    () => fileURLToPath(resolveImport(specifier, pathToFileURL(from).href)),
    () => createRequire(from).resolve(specifier),
  ];
  for (const way of ways) {
    try {
      const path = way();
      if (isFile(path)) return realpathSync(path);
    } catch {
      // The other way may know it, and the caller says if neither does.
    }
  }
  return undefined;
}

const MANIFEST = {
  schema: z.object({ name: z.string().optional(), exports: z.unknown().optional() }),
  whenEmpty: {},
};

/** Node reads a folder's `exports` only for an import by the package's own name. */
function findExported(folder: string): string | undefined {
  const path = join(folder, 'package.json');
  const manifest = isFolder(folder) ? readJsonFile(MANIFEST, path) : undefined;
  return manifest?.name && manifest.exports ? findModule(manifest.name, path) : undefined;
}

export interface PackagePlace {
  entry: string;
  /** The folder that is all its own, unless it is a single file. */
  folder?: string;
}

export function locatePackage(given: string, workspaceRoot: string, label: string): PackagePlace {
  const specifier = given.replaceAll('\\', '/');
  const from = join(workspaceRoot, DEFAULTS_FILE);
  const path = resolve(workspaceRoot, specifier);
  if (isPathSpecifier(specifier)) {
    const entry = findExported(path) ?? findModule(path, from);
    if (entry) return { entry, folder: isFolder(path) ? realpathSync(path) : undefined };
    throw new LanguageError(
      `${label}: ${isFolder(path) ? 'the folder has no index.js, and no package.json with "main", or with "name" and "exports"' : 'there is no such file'}. A path starts at the workspace root.`,
    );
  }
  const entry = findModule(specifier, from);
  const folder = findPackage(packageNameOf(specifier), workspaceRoot);
  if (entry) return { entry, folder };
  const remedy = statIfPresent(path)
    ? `For the path, write "./${specifier}".`
    : 'Install it in the workspace.';
  throw new LanguageError(
    `${label}: ${folder ? 'the package does not export that module.' : `there is no such package. ${remedy}`}`,
  );
}
