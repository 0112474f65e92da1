// What the compiler exports without declaring, where its declared API has no way to do the job.
// The dependency allows patch releases alone, and the spec holds each of these to `tsc`.
import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

export interface FolderEntries {
  files: readonly string[];
  directories: readonly string[];
}

interface Undeclared {
  matchFiles(
    folder: string,
    extensions: readonly string[],
    excludes: readonly string[] | undefined,
    includes: readonly string[],
    isCaseSensitive: boolean,
    currentFolder: string,
    depth: number | undefined,
    entriesOf: (folder: string) => FolderEntries,
    realPath: (path: string) => string,
  ): string[];
  convertToTSConfig(
    parsed: ts.ParsedCommandLine,
    path: string,
    host: { getCurrentDirectory(): string; useCaseSensitiveFileNames: boolean },
  ): { compilerOptions: Record<string, unknown> };
}

const compiler = (): Undeclared => loadCompiler() as unknown as Undeclared;

/**
 * Matches a config's `include` against a listing. `ts.sys.readDirectory` would walk the disk, and
 * see links and skipped folders that are not in the hash.
 */
export function listingMatcher(
  root: string,
  entriesOf: (folder: string) => FolderEntries | undefined,
): ts.ParseConfigHost['readDirectory'] {
  const entries = (folder: string): FolderEntries =>
    entriesOf(folder) ?? { files: [], directories: [] };
  return (folder, extensions, excludes, includes, depth) =>
    compiler().matchFiles(
      folder,
      extensions,
      excludes,
      includes,
      true,
      root,
      depth,
      entries,
      String,
    );
}

/** The options as `tsc --showConfig` prints them, for the config at `path` in `folder`. */
export function shownOptions(
  parsed: ts.ParsedCommandLine,
  path: string,
  folder: string,
): Record<string, unknown> {
  const host = { getCurrentDirectory: () => folder, useCaseSensitiveFileNames: true };
  return compiler().convertToTSConfig(parsed, path, host).compilerOptions;
}

/** The folder of the config that `paths` was written in, which may be one that is extended. */
export function folderOfPaths({ options }: ts.ParsedCommandLine): string | undefined {
  return options.pathsBasePath as string | undefined;
}

/** A node's own JSDoc. `getChildren` has it too, but scans every token of the node again. */
export function docCommentsOf(node: ts.Node): readonly ts.Node[] {
  return (node as { jsDoc?: ts.Node[] }).jsDoc ?? [];
}
