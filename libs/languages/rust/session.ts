// Shows rust-analyzer and rustc a copy of a fixture that holds only the files that are hashed.
import { join } from 'node:path';
import pLimit from 'p-limit';
import { readTextFile } from '../../files/index.js';
import { Scratch, whileWaiting } from '../../process/index.js';
import type { Crate } from './crates.js';
import { Server } from './server.js';
import type { Tools } from './toolchain.js';

const STANDARD = ['core', 'alloc', 'std', 'proc_macro', 'test'];

/** Without this, rust-analyzer would run Cargo to learn the crates of the library. */
function libraryOf({ library, cfg }: Tools): object {
  if (!library) return {};
  const manifest = readTextFile(join(library, 'core/Cargo.toml')) ?? '';
  const crates = STANDARD.map((own, at) => ({
    display_name: own,
    root_module: join(library, own, 'src/lib.rs'),
    edition: /^edition = "(\d+)"/m.exec(manifest)?.[1] ?? '2024',
    deps: STANDARD.slice(0, Math.min(at, 3)).map((name, crate) => ({ crate, name })),
    cfg,
    is_workspace_member: false,
  }));
  return { sysroot_src: library, sysroot_project: { crates } };
}

/** The crates, as a rust-project.json would have them. */
function projectOf(tools: Tools, crates: readonly Crate[], root: string): object {
  const own = crates.map((crate) => ({
    display_name: crate.name,
    root_module: join(root, crate.root),
    edition: crate.edition,
    deps: crate.dependencies.map(({ name, crate: other }) => ({
      name,
      crate: crates.indexOf(other),
    })),
    cfg: [...tools.cfg, ...crate.cfg],
    is_workspace_member: true,
    is_proc_macro: crate.isMacro,
    source: { include_dirs: [root], exclude_dirs: [] },
  }));
  return { ...libraryOf(tools), crates: own };
}

export class Session {
  readonly #tools: Tools;
  readonly #inTurn = pLimit(1);
  #server: Server | undefined;
  #shown: { key: string; scratch: Scratch; files: ReadonlyMap<string, Buffer> } | undefined;

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  /** Fixtures take turns. A server that has failed is replaced. */
  use<Result>(seconds: number, work: (server: Server) => Promise<Result>): Promise<Result> {
    const turn = (): Promise<Result> => {
      if (!this.#server?.isAlive) {
        this.#forget();
        this.#server = new Server(this.#tools);
      }
      const server = this.#server;
      return server.watched(seconds, () => work(server));
    };
    return whileWaiting(this.#inTurn(turn));
  }

  /**
   * Gives the copy, and a promise of the server being ready. With the same crates and names as the
   * last time, only the texts change. Otherwise the folder is new, so that nothing stale is seen.
   */
  show(
    server: Server,
    crates: readonly Crate[],
    files: ReadonlyMap<string, Buffer>,
  ): { scratch: Scratch; ready: Promise<void> } {
    const key = JSON.stringify([projectOf(this.#tools, crates, ''), [...files.keys()]]);
    const before = this.#shown?.key === key ? this.#shown : undefined;
    if (!before) this.#forget();
    const scratch = before?.scratch ?? new Scratch();
    scratch.sync(files);
    this.#shown = { key, scratch, files };
    if (!before) {
      const ready = server.load(
        projectOf(this.#tools, crates, scratch.root),
        join(scratch.root, crates[0]!.root),
      );
      return { scratch, ready };
    }
    for (const [file, bytes] of files)
      if (!bytes.equals(before.files.get(file)!))
        server.show(join(scratch.root, file), bytes.toString());
    return { scratch, ready: Promise.resolve() };
  }

  async close(): Promise<void> {
    await this.#server?.close();
    this.#forget();
  }

  #forget(): void {
    this.#shown?.scratch.remove();
    this.#shown = undefined;
  }
}
