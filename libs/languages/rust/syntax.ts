// A file's syntax tree, as rust-analyzer gives it, and the words in it.
import type { ByteText } from '../../language/bridge/index.js';
import type { Span } from '../../model/index.js';

/** An offset in a text with plain line ends, then a line and a column in bytes. Both start at 0. */
type Point = [offset: number, line: number, column: number];

export interface Node {
  kind: string;
  start: Point;
  end: Point;
  children?: Node[];
}

/** A word that may be a name. */
export interface Word extends Span {
  text: string;
  /** The nodes around it, the nearest first. */
  around: Chain;
  /** The dotted name of the items around it. */
  container: string | null;
}

export interface Chain {
  node: Node;
  outer?: Chain;
}

const NAMED = /^(FN|STRUCT|ENUM|UNION|TRAIT|VARIANT|MODULE|TYPE_ALIAS|MACRO_RULES)$/;
const WORDS = /^(IDENT|LIFETIME_IDENT|CRATE_KW|SUPER_KW|SELF_KW|STRING)$/;

export const childOf = (node: Node | undefined, kind: string): Node | undefined =>
  node?.children?.find((one) => one.kind === kind);

/** The nearest of the nodes whose kind matches. */
export function nearest(chain: Chain | undefined, kind: RegExp): Chain | undefined {
  let found = chain;
  while (found && !kind.test(found.node.kind)) found = found.outer;
  return found;
}

export class Source {
  /** Where each line starts. To rust-analyzer only a line feed ends one. */
  readonly #starts: number[];

  constructor(
    readonly name: string,
    readonly text: ByteText,
  ) {
    const feeds = [...text.raw.matchAll(/\n/g)].map(({ index }) => index + 1);
    this.#starts = [text.raw.startsWith('\xef\xbb\xbf') ? 3 : 0, ...feeds];
  }

  /** The bytes that the compilers get: those after a byte order mark. */
  get plain(): Buffer {
    return this.text.bytes.subarray(this.#starts[0]);
  }

  get lineStarts(): readonly number[] {
    return this.#starts;
  }

  offsetAt(line: number, column: number): number {
    return (this.#starts[line] ?? this.text.bytes.length) + column;
  }

  spanOf({ start, end }: Node): Span {
    return { start: this.offsetAt(start[1], start[2]), end: this.offsetAt(end[1], end[2]) };
  }

  textOf(node: Node): string {
    const { start, end } = this.spanOf(node);
    return this.text.slice(start, end);
  }

  /** That of an item. What an `impl` holds belongs to the type that it is for. */
  nameOf(node: Node): string | undefined {
    if (node.kind === 'MODULE' && !childOf(node, 'ITEM_LIST')) return undefined;
    if (NAMED.test(node.kind)) {
      const name = childOf(node, 'NAME');
      return name && this.textOf(name);
    }
    if (node.kind !== 'IMPL') return undefined;
    const type = node.children!.findLast(({ kind }) => kind.endsWith('_TYPE'));
    return (
      type &&
      /([\p{XID_Continue}]+)[^\p{XID_Continue}]*$/u.exec(
        this.textOf(type).replace(/<[^]*/, ''),
      )?.[1]
    );
  }

  /** Gives each node with what is around it, in the order of the text. */
  walk(tree: Node, visit: (chain: Chain, container: string | null) => void): void {
    const stack: [Chain, string | null][] = [[{ node: tree }, null]];
    for (let top = stack.pop(); top; top = stack.pop()) {
      const [chain, around] = top;
      const { kind, children = [] } = chain.node;
      const own = children.length > 0 ? this.nameOf(chain.node) : undefined;
      const container = own ? [around, own].filter(Boolean).join('.') : around;
      visit(chain, container);
      // A string that reads as Rust comes with a tree of its own.
      if (kind === 'STRING') continue;
      for (let at = children.length - 1; at >= 0; at -= 1)
        if (children[at]!.kind !== 'WHITESPACE')
          stack.push([{ node: children[at]!, outer: chain }, container]);
    }
  }

  wordsIn(tree: Node): Word[] {
    const words: Word[] = [];
    this.walk(tree, (around, container) => {
      if (!WORDS.test(around.node.kind)) return;
      const { start, end } = this.spanOf(around.node);
      words.push({ start, end, text: this.text.slice(start, end), around, container });
    });
    return words;
  }
}
