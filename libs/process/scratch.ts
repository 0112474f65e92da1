import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import {
  changeDisk,
  clearLeftovers,
  foldersUpward,
  isWithin,
  KEPT_MARK,
  ownerMark,
} from '../files/index.js';
import { foldersAbove } from '../model/index.js';
import { clearAtEnd } from './reaper.js';

/** The path of a file to copy, or the bytes themselves. */
export type Content = string | Buffer;

const stampOf = (path: string): string => {
  const { ino, size, ctimeNs } = fs.lstatSync(path, { bigint: true });
  return `${ino} ${size} ${ctimeNs}`;
};

/** A temporary folder, which goes when it is removed or when this process ends. */
export class Scratch {
  /** Holds `root`, and has room beside it for what a program should not see. */
  readonly top: string;
  readonly root: string;
  readonly #placed = new Map<string, { content: Content; stamp: string }>();
  readonly #stopWatching: () => void;

  /** `outside` are files around `original`, by absolute path. They keep their places relative to it. */
  constructor(original = 'fixture', outside: ReadonlyMap<string, string> = new Map()) {
    clearLeftovers(tmpdir());
    this.top = changeDisk(tmpdir(), () =>
      fs.realpathSync(fs.mkdtempSync(join(tmpdir(), `fixture-${ownerMark()}`))),
    );
    this.#stopWatching = clearAtEnd({ folder: this.top }, () => this.remove());
    const paths = [...outside.keys()];
    const above = foldersUpward(dirname(original)).find((folder) =>
      paths.every((path) => isWithin(folder, path)),
    );
    const mirror = (path: string): string => join(this.top, 'copy', relative(above!, path));
    this.root =
      paths.length > 0 && above ? mirror(original) : join(this.top, 'copy', basename(original));
    fs.mkdirSync(this.root, { recursive: true });
    for (const [path, text] of above ? outside : []) this.#write(mirror(path), Buffer.from(text));
  }

  /** Leaves exactly `files` in `root`. It writes only what differs, and undoes what a program did. */
  sync(files: ReadonlyMap<string, Content>): void {
    changeDisk(this.root, () => {
      const folders = new Set([...files.keys()].flatMap(foldersAbove));
      const intact = new Set<string>();
      const sweep = (folder: string): void => {
        for (const entry of fs.readdirSync(join(this.root, folder), { withFileTypes: true })) {
          const file = folder + entry.name;
          const path = join(this.root, file);
          const placed = this.#placed.get(file);
          if (entry.isDirectory() && folders.has(`${file}/`)) sweep(`${file}/`);
          else if (placed && placed.content === files.get(file) && placed.stamp === stampOf(path))
            intact.add(file);
          else fs.rmSync(path, { recursive: true, force: true });
        }
      };
      fs.mkdirSync(this.root, { recursive: true });
      sweep('');
      for (const [file, content] of files) {
        if (intact.has(file)) continue;
        const path = join(this.root, file);
        this.#write(path, content);
        this.#placed.set(file, { content, stamp: stampOf(path) });
      }
    });
  }

  /** Leaves the folder for the user to look at. */
  keep(): void {
    fs.writeFileSync(join(this.top, KEPT_MARK), '');
    this.#stopWatching();
  }

  remove(): void {
    fs.rmSync(this.top, { recursive: true, force: true, maxRetries: 3 });
    this.#stopWatching();
  }

  // A copy and never a link, since a program may write to what it is given.
  #write(path: string, content: Content): void {
    fs.mkdirSync(dirname(path), { recursive: true });
    if (typeof content === 'string') fs.copyFileSync(content, path, fs.constants.COPYFILE_FICLONE);
    else fs.writeFileSync(path, content);
  }
}

export async function withScratch<Result>(
  scratch: Scratch,
  use: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(scratch);
  } finally {
    scratch.remove();
  }
}
