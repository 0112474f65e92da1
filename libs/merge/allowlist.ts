import { CST, isAlias, isMap, isNode, isSeq, Lexer, stringify, visit, type Node } from 'yaml';
import { parseYamlText } from '../files/index.js';
import { ALLOWLIST, rowKey } from '../guard/formats/index.js';
import type { Merged, Texts } from './rows.js';
import { mergeWritten, type Layout, type RowSpan, type Span, type Syntax } from './written.js';

const SYNTAX: Syntax = {
  open: '',
  close: '',
  indents: ['', '  '],
  separator: '',
  section: (name, body, hasRows) => `${name}:${hasRows ? '' : ' []'}\n${body}`.trimEnd(),
};

function commentsIn(text: string): Span[] {
  const comments: Span[] = [];
  let [offset, isScalar] = [0, false];
  for (const token of new Lexer().lex(text)) {
    if (!isScalar && token.startsWith('#'))
      comments.push({ start: offset, end: offset + token.length });
    isScalar = token === CST.SCALAR;
    // These three are the lexer's own marks, and not in the text.
    if (![CST.SCALAR, CST.DOCUMENT, CST.FLOW_END].includes(token)) offset += token.length;
  }
  return comments;
}

function hasAnchors(row: Node): boolean {
  let found = false;
  visit(row, { Node: (_, node) => void (found ||= isAlias(node) || node.anchor !== undefined) });
  return found;
}

async function layoutOf({ text, label }: Texts['base']): Promise<Layout> {
  const { value, document } = await parseYamlText(ALLOWLIST, text, label);
  const sections = (isMap(document.contents) ? document.contents.items : []).map(
    ({ key, value: list }) => {
      const name = String(key) as keyof typeof value;
      const rows = (isSeq(list) ? list.items.filter(isNode) : []).map((node, index): RowSpan => {
        const entry = value[name][index]!;
        // A mapping's own range can take in the comments under it.
        const last = isMap(node) && !node.flow ? node.items.at(-1)?.value : node;
        const [start, rawEnd] = [node.range![0], (isNode(last) ? last : node).range![1]];
        const source = text.slice(start, rawEnd).trimEnd();
        const column = start - text.lastIndexOf('\n', start) - 1;
        // An alias would lose its anchor with the row that has it.
        const body = hasAnchors(node)
          ? stringify(entry, { lineWidth: 0 }).trimEnd()
          : source.replace(new RegExp(`\\n {0,${column}}`, 'g'), '\n');
        const rowText = `  - ${body.replace(/\n(?=.)/g, '\n    ')}`;
        return {
          start,
          end: start + source.length,
          key: typeof entry === 'string' ? entry : rowKey(entry),
          value: entry,
          text: rowText,
        };
      });
      const start = isNode(key) ? key.range![0] : 0;
      return { name, start, end: rows.at(-1)?.end ?? start + name.length, rows };
    },
  );
  return { text, comments: commentsIn(text), sections };
}

export async function mergeAllowlist({ base, ours, theirs }: Texts): Promise<Merged> {
  return mergeWritten(
    { base: await layoutOf(base), ours: await layoutOf(ours), theirs: await layoutOf(theirs) },
    SYNTAX,
  );
}
