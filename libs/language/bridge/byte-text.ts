import { isAscii } from 'node:buffer';
import { countUpTo } from '../../model/index.js';

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

/** A source in UTF-8, for a compiler that counts its places in bytes. */
export class ByteText {
  readonly #starts: number[];
  readonly #isAscii: boolean;
  /** One character for each byte, so that a pattern can be matched at an offset. */
  readonly raw: string;

  constructor(readonly bytes: Buffer) {
    this.raw = bytes.toString('latin1');
    this.#isAscii = isAscii(bytes);
    this.#starts = [bytes.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0];
    for (const { index, 0: end } of this.raw.matchAll(/\r\n?|\n/g))
      this.#starts.push(index + end.length);
  }

  lineAt(offset: number): number {
    return Math.max(1, countUpTo(this.#starts, offset));
  }

  /** The line and the column, which counts code points. */
  placeAt(offset: number): [line: number, column: number] {
    const line = this.lineAt(offset);
    const start = this.#starts[line - 1]!;
    return [line, 1 + (this.#isAscii ? offset - start : [...this.slice(start, offset)].length)];
  }

  slice(start: number, end: number): string {
    return this.#isAscii ? this.raw.slice(start, end) : this.bytes.toString('utf8', start, end);
  }
}
