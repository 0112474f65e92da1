import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from '../model/index.js';
import { digestBytes, statIfPresent } from './disk.js';
import { numberFromEnvironment } from './text-file.js';

const DEFAULT_MAX_BYTES = 256 * 1024 * 1024;
const BLOCK_BYTES = 4096;
const DIGEST_LENGTH = 64;
const ENTRY_NAME = /^[0-9a-f]{64}$/;

export function parseCacheFolder(): string {
  const { FIXTURE_ORACLE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (FIXTURE_ORACLE_CACHE_DIR) return resolve(FIXTURE_ORACLE_CACHE_DIR);
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), usual), 'nx-fixture-oracle');
}

const blocksFor = (bytes: number): number => Math.max(1, Math.ceil(bytes / BLOCK_BYTES));

const sealOf = (key: string, bytes: Buffer): string => digestBytes(key + digestBytes(bytes));

/**
 * One file for each answer, named by its key. An entry starts with a digest of its key and its
 * text, so one that is damaged, moved or still being written is a miss. No failure here fails
 * a run.
 */
export class ParseCache {
  /** Why entries could not be stored, if they could not. */
  #writeProblem: string | undefined;
  readonly #folder: string;
  readonly #mostBlocks: number;
  #blocksWritten = 0;
  #hasWarned = false;

  constructor(folder: string, part = 'parsed') {
    this.#folder = join(folder, part);
    const limit = numberFromEnvironment('FIXTURE_ORACLE_CACHE_MAX_BYTES', DEFAULT_MAX_BYTES);
    this.#mostBlocks = limit / BLOCK_BYTES;
  }

  isEmpty(): boolean {
    return !fs.existsSync(this.#folder);
  }

  read(key: string): unknown {
    const path = `${this.#folder}/${key}`;
    try {
      // Asking first is cheaper than an exception for each file of a cold run.
      if (!fs.existsSync(path)) return undefined;
      const entry = fs.readFileSync(path, 'utf8');
      const text = entry.slice(DIGEST_LENGTH);
      return entry.startsWith(digestBytes(key + text)) ? JSON.parse(text) : undefined;
    } catch {
      return undefined;
    }
  }

  readBytes(key: string): Buffer | undefined {
    try {
      const entry = fs.readFileSync(`${this.#folder}/${key}`);
      const bytes = entry.subarray(DIGEST_LENGTH);
      const isWhole = entry.toString('latin1', 0, DIGEST_LENGTH) === sealOf(key, bytes);
      return isWhole ? bytes : undefined;
    } catch {
      return undefined;
    }
  }

  write(key: string, value: unknown): void {
    this.writeJson(key, JSON.stringify(value));
  }

  writeJson(key: string, text: string): void {
    this.#store(key, digestBytes(key + text) + text);
  }

  writeBytes(key: string, bytes: Buffer): void {
    this.#store(key, Buffer.concat([Buffer.from(sealOf(key, bytes)), bytes]));
  }

  #store(key: string, entry: string | Buffer): void {
    if (this.#writeProblem) return;
    const path = `${this.#folder}/${key}`;
    try {
      if (this.#blocksWritten === 0) fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(path, entry);
      this.#blocksWritten += blocksFor(Buffer.byteLength(entry));
    } catch (error) {
      this.#writeProblem = messageOf(error);
      if (statIfPresent(path)) this.#attempt(() => fs.rmSync(path));
    }
  }

  /** Says, once, that entries could not be stored. */
  takeWarnings(): string[] {
    if (!this.#writeProblem || this.#hasWarned) return [];
    this.#hasWarned = true;
    return [
      `The parse cache cannot be written (${this.#writeProblem}), so the next run parses again. Set FIXTURE_ORACLE_CACHE_DIR to move it.`,
    ];
  }

  /**
   * Keeps the cache within its limit. The tally grows by a byte for each block that any run
   * writes, so the entries are only counted once a fifth of the limit has been added.
   */
  close(): void {
    if (this.#blocksWritten === 0) return;
    const tally = join(this.#folder, 'tally');
    this.#attempt(() => {
      fs.appendFileSync(tally, Buffer.alloc(this.#blocksWritten));
      if (fs.statSync(tally).size < this.#mostBlocks / 5) return;
      fs.truncateSync(tally);
      this.#keepNewest(this.#mostBlocks * (4 / 5));
    });
    this.#blocksWritten = 0;
  }

  #keepNewest(blocks: number): void {
    const entries = fs
      .readdirSync(this.#folder)
      .filter((name) => ENTRY_NAME.test(name))
      .flatMap((name) => {
        const path = join(this.#folder, name);
        const stats = statIfPresent(path);
        return stats ? [{ path, size: stats.size, usedAt: stats.atimeMs }] : [];
      })
      .sort((left, right) => right.usedAt - left.usedAt);
    let kept = 0;
    for (const { path, size } of entries) {
      kept += blocksFor(size);
      if (kept > blocks) fs.rmSync(path, { force: true });
    }
  }

  #attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.#writeProblem ??= messageOf(error);
    }
  }
}
