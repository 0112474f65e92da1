/** A path as people write it (backslashes, `./`, any Unicode form) in the one stored form. */
export function normalizePath(path: string): string {
  const text = path.normalize('NFC').replaceAll('\\', '/');
  const parts: string[] = [];
  for (const part of text.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return (text.startsWith('/') ? '/' : '') + parts.join('/') || '.';
}

/** Whether a normalised path is absolute or climbs out of the folder that it is relative to. */
export function leavesFolder(path: string): boolean {
  return /^(\/|[A-Za-z]:(\/|$)|\.\.(\/|$))/.test(path);
}

/** The folder of a file with its last `/`, or `''` at the top. */
export function folderOf(file: string): string {
  return file.slice(0, file.lastIndexOf('/') + 1);
}

/** Every folder above a file, outermost first, in the form of `folderOf` and without the top. */
export function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.indexOf('/'); end !== -1; end = file.indexOf('/', end + 1)) {
    folders.push(file.slice(0, end + 1));
  }
  return folders;
}

/** A file's folder, then each one above it, up to the top. */
export const foldersOutward = (file: string): string[] => ['', ...foldersAbove(file)].reverse();

/** The folder that a path leads to from another, ending in `/` or empty, unless it leaves the top. */
export function folderAt(base: string, path: string): string | undefined {
  const joined = normalizePath(base + path);
  const isAbsolute = leavesFolder(normalizePath(path).replace(/^(\.\.(\/|$))+/, ''));
  if (isAbsolute || leavesFolder(joined)) return undefined;
  return joined === '.' ? '' : `${joined}/`;
}
