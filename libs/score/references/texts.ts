// The lines of a fixture's sources, and the three ways in which tools count columns.
import { isAscii } from 'node:buffer';
import { decodeLeniently, isFile, readBytes } from '../../files/index.js';
import { readSource } from '../../language/index.js';
import { remember, splitLines } from '../../model/index.js';
import type { Oracle, Subject } from '../../oracle/index.js';

export type Encoding = 'utf-8' | 'utf-16' | 'utf-32';

const WIDTHS: Record<Encoding, (sign: string) => number> = {
  'utf-8': (sign) => Buffer.byteLength(sign),
  'utf-16': (sign) => sign.length,
  'utf-32': () => 1,
};

const BEYOND_ASCII = /[^\0-\x7f]/;

export class SourceTexts {
  readonly #texts: ReadonlyMap<string, string>;
  readonly #lines = new Map<string, string[]>();
  readonly #wide: ReadonlySet<string>;

  constructor(texts: ReadonlyMap<string, string>) {
    this.#texts = texts;
    this.#wide = new Set([...texts.keys()].filter((file) => BEYOND_ASCII.test(texts.get(file)!)));
  }

  /** The compiler decodes only the files that are not plain ASCII. */
  static async read(oracle: Oracle, subject: Subject, files: string[]): Promise<SourceTexts> {
    const entries = files.map(async (file): Promise<[string, string]> => {
      const bytes = readSource(subject, file);
      const isPlain = isAscii(bytes) && !bytes.includes(0);
      return [file, isPlain ? bytes.toString() : await oracle.readText(subject, file)];
    });
    return new SourceTexts(new Map(await Promise.all(entries)));
  }

  textOf(file: string): string {
    return this.#texts.get(file) ?? '';
  }

  linesOf(file: string): readonly string[] {
    return remember(this.#lines, file, () => splitLines(this.textOf(file)));
  }

  lineAt(file: string, line: number): string {
    return this.linesOf(file)[line - 1] ?? '';
  }

  /** Of a file that is not the fixture's, if it can be read. */
  lineOutside(path: string, line: number): string | undefined {
    const read = (): string[] => (isFile(path) ? splitLines(decodeLeniently(readBytes(path))) : []);
    return remember(this.#lines, path, read)[line - 1];
  }

  /** A part of a line, from one column up to another. */
  slice(file: string, line: number, from: number, to?: number): string {
    const [start, end] = [from, to].map(
      (column) => column && this.toOffset(file, line, column, 'utf-16'),
    );
    return this.lineAt(file, line).slice(start, end);
  }

  /** How many units of an encoding come before a column. */
  toOffset(file: string, line: number, column: number, encoding: Encoding): number {
    if (!this.#isWide(file, line)) return column - 1;
    let [offset, left] = [0, column - 1];
    for (const sign of this.lineAt(file, line)) {
      if (left === 0) break;
      [offset, left] = [offset + WIDTHS[encoding](sign), left - 1];
    }
    return offset + left;
  }

  toColumn(file: string, line: number, offset: number, encoding: Encoding): number {
    if (!this.#isWide(file, line)) return offset + 1;
    let [column, left] = [1, offset];
    for (const sign of this.lineAt(file, line)) {
      if (left < WIDTHS[encoding](sign)) return column;
      [column, left] = [column + 1, left - WIDTHS[encoding](sign)];
    }
    return column + left;
  }

  #isWide(file: string, line: number): boolean {
    return this.#wide.has(file) && BEYOND_ASCII.test(this.lineAt(file, line));
  }
}
