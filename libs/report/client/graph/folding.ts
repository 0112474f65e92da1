/** A file, a folder, or a run of the entries of a folder that has too many to draw. */
export interface Entry {
  label: string;
  path: string;
  parent?: Entry;
  children: Entry[];
  files: number;
}

const MOST_SHOWN = 30;

function split(folder: Entry): void {
  folder.children.forEach(split);
  while (folder.children.length > MOST_SHOWN) {
    const all = folder.children;
    const size = Math.min(MOST_SHOWN, Math.ceil(Math.sqrt(all.length)));
    folder.children = Array.from({ length: Math.ceil(all.length / size) }, (_, index) => {
      const children = all.slice(index * size, (index + 1) * size);
      const label = `${children[0]!.label.split(' … ')[0]} … ${children.at(-1)!.label.split(' … ').at(-1)}`;
      const run: Entry = {
        label,
        path: folder.path + label,
        parent: folder,
        children,
        files: children.reduce((sum, one) => sum + one.files, 0),
      };
      for (const child of children) child.parent = run;
      return run;
    });
  }
}

export interface Tree {
  top: Entry;
  /** Every entry, by its path. */
  entries: ReadonlyMap<string, Entry>;
}

export function buildTree(files: Iterable<string>): Tree {
  const top: Entry = { label: 'All files', path: '', children: [], files: 0 };
  const entries = new Map<string, Entry>();
  for (const file of [...files].sort()) {
    let parent = top;
    top.files += 1;
    for (const label of file.split(/(?<=\/)/)) {
      const path = parent.path + label;
      if (!entries.has(path))
        parent.children.push(
          entries.set(path, { label, path, parent, children: [], files: 0 }).get(path)!,
        );
      parent = entries.get(path)!;
      parent.files += 1;
    }
  }
  split(top);
  const all = [top];
  for (const entry of all) all.push(...entry.children);
  return { top, entries: new Map(all.map((entry) => [entry.path, entry])) };
}

export const isFolder = ({ children }: Entry): boolean => children.length > 0;

export const trail = (entry: Entry): Entry[] =>
  entry.parent ? [...trail(entry.parent), entry] : [entry];

/** What is in `scope`, with folders opened a level at a time while the drawing stays small. */
export function entriesIn(scope: Entry, isKept: (entry: Entry) => boolean): Entry[] {
  for (let shown = scope.children.filter(isKept); ;) {
    const opened = shown.flatMap((entry) =>
      isFolder(entry) ? entry.children.filter(isKept) : entry,
    );
    if (opened.length > MOST_SHOWN || !shown.some(isFolder)) return shown;
    shown = opened;
  }
}

/** The node that stands for a file: one that is shown, or the outermost folder beside the scope. */
export function foldInto(scope: Entry, shown: ReadonlySet<Entry>): (leaf: Entry) => Entry {
  const above = new Set(trail(scope));
  return (leaf) => {
    let entry = leaf;
    while (!shown.has(entry) && !above.has(entry.parent!)) entry = entry.parent!;
    return entry;
  };
}

/** The deepest folder that holds them all, with its last slash. */
export function sharedFolder(entries: readonly Entry[]): string {
  const holdsAll = (folder: Entry): boolean =>
    folder.path.endsWith('/') &&
    entries.every((entry) => entry !== folder && trail(entry).includes(folder));
  return (entries[0] && trail(entries[0]).findLast(holdsAll)?.path) ?? '';
}
