import { visit } from 'jsonc-parser';
import { parseJsonText, parseJsonTree } from '../files/index.js';
import { EDGES, nameEntryKey, type EdgeRecord, type NameEntry } from '../model/index.js';
import { OVERRIDES } from '../oracle/formats/index.js';
import { mapSides, type Merged, type Texts } from './rows.js';
import { mergeWritten, type Layout, type RowSpan, type Span, type Syntax } from './written.js';

const SYNTAX: Syntax = {
  open: '{\n',
  close: '}\n',
  indents: ['  ', '    '],
  separator: ',',
  section(name, body, hasRows) {
    if (name !== '$schema') return body ? `  "${name}": [\n${body}  ]` : `  "${name}": []`;
    return /^ *"(?:[^"\\]|\\.)*"\n$/.test(body)
      ? `  "${name}": ${body.trim()}`
      : `  "${name}":\n${body}${hasRows ? '' : '    ""'}`;
  },
};

const keyOf = (entry: EdgeRecord | (NameEntry & { target?: string })): string =>
  'source' in entry ? EDGES.key(entry) : `${nameEntryKey(entry)}\0${entry.target}`;

function layoutOf({ text, label }: Texts['base']): Layout {
  const value = parseJsonText(OVERRIDES, text, label);
  const comments: Span[] = [];
  visit(
    text,
    { onComment: (start, length) => void comments.push({ start, end: start + length }) },
    { allowTrailingComma: true },
  );
  const sections = (parseJsonTree(text, label)?.children ?? []).map(
    ({ offset, length, children: [key, list] = [] }) => {
      const name = key!.value as keyof typeof value;
      const rows = (list!.children ?? [list!]).map((node, index): RowSpan => {
        const entry = name === '$schema' ? undefined : value[name]![index]!;
        const [start, end] = [node.offset, node.offset + node.length];
        return {
          start,
          end,
          key: entry ? keyOf(entry) : name,
          value: entry ?? value[name],
          text: `    ${text.slice(start, end)}`,
        };
      });
      return { name, start: offset, end: offset + length, rows };
    },
  );
  return { text, comments, sections };
}

export const mergeOverrides = (texts: Texts): Merged =>
  mergeWritten(mapSides(texts, layoutOf), SYNTAX);
