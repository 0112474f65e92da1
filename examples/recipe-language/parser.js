// The compiler of a made-up language. A recipe has one statement on each line:
//
//   use sauces/tomato     needs another recipe from the start
//   step Bake {
//     use cheese          needs one when this step is reached
//   }
//   see wines             only points to one
//   Any other line is prose.

/**
 * @typedef {object} Line
 * @property {'use' | 'see' | 'step' | 'prose'} kind
 * @property {string} name What a `use` or a `see` names, or what a step is called.
 * @property {number} line
 * @property {number} endLine
 * @property {number} start The offset of its first byte.
 * @property {number} end The offset after its last byte.
 * @property {Line[]} body The statements of a step.
 */

/**
 * @param {Buffer} bytes
 * @returns {{ statements: Line[] } | { line: number, message: string }}
 */
export function parse(bytes) {
  /** @type {Line[]} */
  const statements = [];
  /** @type {Line[]} */
  const open = [];
  // In Latin-1 each byte is one character, so offsets in the text are offsets in the file.
  const rows = bytes
    .toString('latin1')
    .matchAll(/^((?:\xEF\xBB\xBF)?[ \t]*)(.*?)[ \t]*(?:\r\n?|\n|$)/gm);
  let line = 0;
  for (const { index, 1: indent = '', 2: row = '' } of rows) {
    line += 1;
    const start = index + indent.length;
    const end = start + row.length;
    const text = bytes.toString('utf8', start, end).normalize('NFC');
    if (text === '}') {
      const step = open.pop();
      if (!step) return { line, message: 'this } closes no step' };
      Object.assign(step, { endLine: line, end });
    } else if (text !== '') {
      const [, kind = 'prose', name = ''] =
        /^(use|see) (\S+)$/.exec(text) ?? /^(step) (.+) \{$/.exec(text) ?? [];
      const statement = /** @type {Line} */ ({
        kind,
        name,
        line,
        endLine: line,
        start,
        end,
        body: [],
      });
      (open.at(-1)?.body ?? statements).push(statement);
      if (kind === 'step') open.push(statement);
    }
  }
  return open[0] ? { line: open[0].line, message: 'this step is never closed' } : { statements };
}

/**
 * Each statement, with the dotted name of the steps around it.
 * @param {Line[]} statements
 * @param {string | null} container
 * @returns {(Line & { container: string | null })[]}
 */
export function flatten(statements, container = null) {
  return statements.flatMap((one) => [
    { ...one, container },
    ...flatten(one.body, container ? `${container}.${one.name}` : one.name),
  ]);
}
