import { toOutline } from '../../language/bridge/index.js';
import type { Definition, Outline } from '../../language/index.js';
import { uniqueBy, type Span } from '../../model/index.js';
import { isCallable } from './linker.js';
import type { FileTable } from './rows.js';

/** Each directive, but a conditional one goes with all of its branches. */
function directivesOf({ directives }: FileTable): Span[] {
  const open: number[] = [];
  return directives.flatMap(({ name, start, end }) => {
    if (name.startsWith('if')) open.push(start);
    if (name === 'endif') return [{ start: open.pop() ?? start, end }];
    return /^(if|el)/.test(name) ? [] : [{ start, end }];
  });
}

export function outlineOf(file: FileTable, shape: string): Outline {
  const { text } = file;
  const definitions = file.extents.flatMap(({ start, end, definition: one }): Definition[] => {
    const kind = isCallable(one) ? 'function' : one.kind === 'class' ? 'class' : 'variable';
    if (one.kind === 'field') return [];
    return [{ name: one.name, kind, line: text.lineAt(start), endLine: text.lineAt(end) }];
  });
  return toOutline({
    definitions: uniqueBy(definitions, ({ name, line }) => `${name} ${line}`),
    spans: [...file.statement, ...directivesOf(file)],
    shape,
  });
}
