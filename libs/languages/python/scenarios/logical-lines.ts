import type { LogicalLine } from '../../../language/index.js';

const quoted = (mark: string): string =>
  String.raw`${mark}{3}(?:[^\\${mark}]+|\\[^]|${mark}(?!${mark}{2}))*(?:${mark}{3})?|${mark}(?:[^\\${mark}\n]+|\\[^])*${mark}?`;

const TOKEN = new RegExp(
  String.raw`${quoted('"')}|${quoted("'")}|#[^\n]*|\\\n|[^\s"'#\\()[\]{}]+|\S|\n`,
  'g',
);

/** Each simple statement, head of a compound one and decorator, with no comments or spacing. */
export function logicalLines(source: string): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let open: LogicalLine | undefined;
  let [line, depth] = [1, 0];
  for (const [token] of source.replace(/\r\n?/g, '\n').matchAll(TOKEN)) {
    const [first] = token;
    if (first === '\n') {
      if (depth <= 0) [open, depth] = [undefined, 0];
    } else if (first !== '#' && token !== '\\\n') {
      if (!open) lines.push((open = { line, code: '' }));
      open.code += token;
      if ('([{'.includes(token[0]!)) depth += 1;
      else if (')]}'.includes(token[0]!)) depth -= 1;
    }
    for (let at = token.indexOf('\n'); at !== -1; at = token.indexOf('\n', at + 1)) line += 1;
  }
  return lines;
}
