import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { compileGlobs, displayPath, isFolder } from '../fixture/index.js';
import { count, InputError, messageOf, type Diagnostic } from '../graph/index.js';
import { ParseError, type SyntaxProblem } from './errors.js';
import type { Sources } from './language.js';

export function hasExtension(file: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => file.endsWith(extension));
}

/** Whether `include` and `exclude` let a file be a node. */
export function selectedBy({ config }: Sources): (file: string) => boolean {
  const isIncluded = config.include?.length ? compileGlobs(config.include) : () => true;
  const isExcluded = compileGlobs(config.exclude);
  return (file) => isIncluded(file) && !isExcluded(file);
}

export function linkWarnings(sources: Sources, extensions: readonly string[]): string[] {
  const { listing } = sources;
  return listing.links
    .filter(selectedBy(sources))
    .filter((link) => !/(^|\/)(\.[^/]*|node_modules)$/.test(link))
    .filter((link) => hasExtension(link, extensions) || isFolder(listing.locate(link)))
    .map(
      (link) =>
        `${link} is a symbolic link, which is not followed, so it gives no node and no edge. Copy what it points to, or add it to "exclude".`,
    );
}

/** Fills `scratch` with a whole file, or gives `undefined` if the file does not fit. */
function readInto(scratch: Buffer, descriptor: number): Buffer | undefined {
  for (let size = 0; size < scratch.length;) {
    const added = readSync(descriptor, scratch, size, scratch.length - size, size);
    if (added === 0) return scratch.subarray(0, size);
    size += added;
  }
  return undefined;
}

/** Opens a source for `use`, and names it in any error. */
function withSource<Result>(path: string, use: (descriptor: number) => Result): Result {
  let descriptor: number | undefined;
  try {
    return use((descriptor = openSync(path, 'r')));
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${displayPath(path)}: cannot be read (${messageOf(cause)}).`, { cause });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function checkedSize({ limits }: Sources, path: string, descriptor: number): number {
  const { size } = fstatSync(descriptor);
  if (size <= limits.sourceBytes) return size;
  throw new InputError(
    `${displayPath(path)}: the file has ${count(size, 'byte')} and the limit is ${count(limits.sourceBytes, 'byte')}. Add it to "exclude", or raise "limits": {"sourceBytes": …} in oracle.config.json.`,
  );
}

/** The size of a file that `readSource` would read. */
export function measureSource(sources: Sources, file: string): number {
  const path = sources.listing.locate(file);
  return withSource(path, (descriptor) => checkedSize(sources, path, descriptor));
}

/** With `scratch`, the result may share its memory and is good only until the next call. */
export function readSource(sources: Sources, file: string, scratch?: Buffer): Buffer {
  const path = sources.listing.locate(file);
  return withSource(path, (descriptor) => {
    const small = scratch && readInto(scratch, descriptor);
    if (small && small.length <= sources.limits.sourceBytes) return small;
    checkedSize(sources, path, descriptor);
    return readFileSync(descriptor);
  });
}

/** Diagnostics for the files that `allowUnparsed` excuses. Any other problem fails the run. */
export function excuseUnparsed(
  { config, sourceRoot }: Sources,
  problems: readonly SyntaxProblem[],
  compiler: string,
): Diagnostic[] {
  const isAllowed = compileGlobs(config.allowUnparsed);
  const refused = problems.filter(({ file }) => !isAllowed(file));
  if (refused.length > 0) throw new ParseError(refused, displayPath(sourceRoot), compiler);
  return problems.map(({ file, line, message }) => ({ kind: 'unparsed', file, line, message }));
}
