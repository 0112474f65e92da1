import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import {
  digestBytes,
  digestFiles,
  digestValue,
  displayPath,
  expandInputs,
  installedIn,
  isFile,
  isFolder,
  isWithin,
  PACKAGE_NAME,
  readBytes,
  readJsonFile,
} from '../../../files/index.js';
import type { LanguageCode } from '../../index.js';
import { SKIPPED_IN_CODE } from '../built-in.js';
import { namedIn } from './imports.js';
import {
  findModule,
  findPackage,
  isPathSpecifier,
  packageNameOf,
  type PackagePlace,
} from './resolve.js';

const ranges = z.record(z.string(), z.unknown()).optional().catch(undefined);
const MANIFEST = {
  schema: z.object({
    dependencies: ranges,
    optionalDependencies: ranges,
    peerDependencies: ranges,
  }),
  whenEmpty: {},
};

const isScript = (path: string): boolean => /\.[cm]?js$/.test(path);
const isData = (path: string): boolean => /\.(json|node|wasm)$/.test(path);

/**
 * Finds and hashes the code of a language package. It goes by contents and not by versions, since
 * a linked or patched package changes under one version. No absolute path enters the digest.
 */
export class CodeSurvey {
  readonly #digests = new Map<string, string>();
  readonly #followed = new Set<string>();
  readonly #folder: string | undefined;
  /** Code that may reach files which are not hashed, and the file that it is in. */
  readonly unfollowed: { path: string; code: string }[] = [];

  constructor({ entry, folder }: PackagePlace) {
    this.#folder = folder;
    if (folder) this.#addPackage(folder);
    // An installed package can import only what it has or declares.
    if (!folder || !installedIn(folder)) this.#addModule(entry);
  }

  get code(): LanguageCode {
    const paths = [...this.#digests.keys()];
    return {
      digest: digestValue([...this.#digests.values()]),
      paths,
      packages: [...new Set(paths.flatMap((path) => installedIn(path) ?? []))],
    };
  }

  /** Adds `codeFiles`, which are given from `folder`. */
  addDeclared(globs: readonly string[], folder: string, place: string): void {
    for (const file of expandInputs(globs, folder, SKIPPED_IN_CODE, place))
      this.#addFile(join(folder, file));
  }

  /** All that is in a folder, and the packages that its manifest depends on. */
  #addPackage(folder: string): void {
    if (this.#digests.has(folder)) return;
    const files = expandInputs(['.'], folder, SKIPPED_IN_CODE, displayPath(folder));
    this.#digests.set(folder, digestFiles(folder, files));
    const manifest = readJsonFile(MANIFEST, join(folder, 'package.json')) ?? {};
    for (const name of Object.values(manifest).flatMap((one) => Object.keys(one ?? {})))
      this.#addNamed(name, folder);
  }

  /** Says whether there is such a package. This one's own code is in every hash already. */
  #addNamed(name: string, from: string): boolean {
    if (name === PACKAGE_NAME) return true;
    const folder = findPackage(name, from);
    if (folder) this.#addPackage(folder);
    return folder !== undefined;
  }

  #addFile(path: string): void {
    if (isScript(path)) this.#addModule(path);
    else this.#digests.set(path, digestBytes(readBytes(path)));
  }

  /** A file, and all that it names with literal text. */
  #addModule(path: string): void {
    if (this.#followed.has(path)) return;
    this.#followed.add(path);
    const bytes = readBytes(path);
    this.#digests.set(path, digestBytes(bytes));
    if (isData(path)) return;
    const { modules, urls, computed } = namedIn(bytes.toString(), path);
    for (const specifier of modules.filter((one) => !isBuiltin(one))) {
      if (!isPathSpecifier(specifier) && this.#addNamed(packageNameOf(specifier), dirname(path)))
        continue;
      const found = findModule(specifier, path);
      if (found) this.#addModule(found);
    }
    for (const url of urls) {
      const named = resolve(dirname(path), url);
      if (isFile(named)) this.#addFile(named);
      else if (isFolder(named)) computed.push(`the folder ${url}`);
    }
    if (!this.#folder || !isWithin(this.#folder, path))
      this.unfollowed.push(...computed.map((code) => ({ path, code })));
  }
}
