import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { decodeLeniently, digestBytes, displayPath, isFolder } from '../files/index.js';
import {
  compileGlobs,
  count,
  folderOf,
  InputError,
  messageOf,
  toDiagnostic,
  type Diagnostic,
  type Graph,
} from '../model/index.js';
import type { Outline } from './compiler.js';
import { ParseError, type SyntaxProblem } from './errors.js';
import type { Language, LanguageFiles } from './language.js';
import type { CommonConfig, Sources } from './sources.js';

export function hasExtension(file: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => file.endsWith(extension));
}

/** A language, with the config that says which of its files it reads. */
interface Reader {
  language: Pick<Language, 'files'>;
  config: Pick<CommonConfig, 'embeddedSources'>;
}

/** How the names of the files end that are read as sources. */
export function sourceEndings({ language: { files }, config }: Reader): string[] {
  return [...files.extensions, ...((config.embeddedSources && files.embedded) || [])];
}

/** How the name of every file ends whose contents a language's graph depends on. */
export function hashedEndings(reader: Reader): string[] {
  return [...sourceEndings(reader), ...(reader.language.files.manifests ?? [])];
}

/** Whether `include` and `exclude` let a file be a node. */
export function selectedBy({ config }: Pick<Sources, 'config'>): (file: string) => boolean {
  const isIncluded = config.include?.length ? compileGlobs(config.include) : () => true;
  const isExcluded = compileGlobs(config.exclude);
  return (file) => isIncluded(file) && !isExcluded(file);
}

/** The files with one of the extensions that `include` and `exclude` let be nodes, sorted. */
export function selectFiles(sources: Sources, extensions: readonly string[]): string[] {
  const isSelected = selectedBy(sources);
  return sources.listing.files.filter((file) => hasExtension(file, extensions) && isSelected(file));
}

/** The files that do not parse, and that `allowUnparsed` excuses. */
export function unparsedFilesOf({ diagnostics }: Pick<Graph, 'diagnostics'>): string[] {
  return diagnostics.filter(({ kind }) => kind === 'unparsed').map(({ file }) => file);
}

/** The nodes that the compiler has read: no data file, and none that `allowUnparsed` excuses. */
export function parsedFilesOf(
  reader: Reader,
  graph: Pick<Graph, 'files' | 'diagnostics'>,
): string[] {
  const unparsed = new Set(unparsedFilesOf(graph));
  const endings = sourceEndings(reader);
  return graph.files.filter((file) => hasExtension(file, endings) && !unparsed.has(file));
}

/** Whether a file stands for its folder. */
export function isFolderModule({ folderModules = [] }: LanguageFiles, file: string): boolean {
  return folderModules.includes(file.slice(folderOf(file).length));
}

/** The one word that names a file: its own name without the extension, or that of its folder. */
export function shortNameOf(files: LanguageFiles, file: string): string {
  const [name, folder] = file.split('/').reverse();
  return (isFolderModule(files, file) && folder) || name!.replace(/\.\w+$/, '');
}

/** The selected symbolic links that stand where a source, or a folder of them, could. */
export function sourceLinks(sources: Sources, extensions: readonly string[]): string[] {
  const { listing } = sources;
  return listing.links
    .filter(selectedBy(sources))
    .filter((link) => !/(^|\/)(\.[^/]*|node_modules)$/.test(link))
    .filter((link) => hasExtension(link, extensions) || isFolder(listing.locate(link)));
}

export const describeLink = (link: string): string =>
  `${link} is a symbolic link, which is not followed, so it gives no node and no edge. Copy what it points to, or add it to "exclude".`;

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

/** For a file that is passed over, and not refused, if it is too large. */
export const fitsSizeLimit = ({ listing, limits }: Sources, file: string): boolean =>
  statSync(listing.locate(file)).size <= limits.sourceBytes;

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

/** A source's text, for a language that has no decoder of its own. */
export const plainText = (sources: Sources, file: string): string =>
  decodeLeniently(readSource(sources, file));

/** With no outline a file has no statements, so it is shrunk by its lines. */
export const plainOutline = (sources: Sources, file: string): Outline => ({
  definitions: [],
  statements: [],
  shape: digestBytes(readSource(sources, file)),
  hasMisplaced: false,
});

/** Diagnostics for the files that `allowUnparsed` excuses. Any other problem fails the run. */
export function excuseUnparsed(
  { config, sourceRoot }: Sources,
  problems: readonly SyntaxProblem[],
  compiler: string,
): Diagnostic[] {
  const isAllowed = compileGlobs(config.allowUnparsed);
  const refused = problems.filter(({ file }) => !isAllowed(file));
  if (refused.length > 0) throw new ParseError(refused, displayPath(sourceRoot), compiler);
  return problems.map((problem) => toDiagnostic({ ...problem, kind: 'unparsed' }));
}
