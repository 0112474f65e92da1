import { groupBy } from '../../../model/index.js';

const SCRIPT = /(\.d)?\.([cm]?[jt]sx?|json)$/;

/** The ways to name a file: in full, without its extension, and by its folder if it is an index. */
function namesOf(file: string): string[] {
  const stem = file.replace(SCRIPT.test(file) ? SCRIPT : /\.\w+$/, '');
  return [...new Set([file, stem, stem.replace(/\/index$/, '')])];
}

const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();

/** Finds files by their names alone. That suggests what an import may mean, and never decides. */
export class Namesakes {
  readonly #byLastPart: Map<string, { file: string; name: string }[]>;

  constructor(files: Iterable<string>) {
    const entries = [...files].flatMap((file) => namesOf(file).map((name) => ({ file, name })));
    this.#byLastPart = groupBy(entries, ({ name }) => lastPart(name));
  }

  /** The files that a path could name, in any letter case and with any extension of a script. */
  at(path: string): string[] {
    const sought = path.replace(SCRIPT, '').toLowerCase();
    const entries = this.#byLastPart.get(lastPart(sought)) ?? [];
    return entries.filter(({ name }) => name.toLowerCase() === sought).map(({ file }) => file);
  }

  /** The files whose paths end so, each with the folder in which that part starts. */
  endingIn(tail: string): { file: string; folder: string }[] {
    const sought = tail.replace(SCRIPT, '');
    return (this.#byLastPart.get(lastPart(sought)) ?? [])
      .filter(({ name }) => `/${name}`.endsWith(`/${sought}`))
      .map(({ file, name }) => ({ file, folder: name.slice(0, -sought.length - 1) || '.' }));
  }
}
