import { toOutline, type FlatOutline } from '../../language/bridge/index.js';
import type { Definition, Outline } from '../../language/index.js';
import { childOf, type Node, type Source } from './syntax.js';

const LISTS =
  /^(SOURCE_FILE|STMT_LIST|(ASSOC_|EXTERN_)?ITEM_LIST|(RECORD_FIELD|RECORD_EXPR_FIELD|VARIANT|MATCH_ARM|USE_TREE)_LIST)$/;

const KINDS: Partial<Record<string, Definition['kind']>> = {
  FN: 'function',
  MACRO_RULES: 'function',
  STRUCT: 'class',
  ENUM: 'class',
  UNION: 'class',
  TRAIT: 'class',
  TYPE_ALIAS: 'class',
  CONST: 'variable',
  STATIC: 'variable',
};

/** It has any type, and names nothing. */
const STAND_IN = 'loop {}';

export function outlineOf(source: Source, tree: Node): Outline {
  const { text } = source;
  const definitions: Definition[] = [];
  const spans: FlatOutline['spans'][number][] = [];
  const shape: string[] = [];
  source.walk(tree, ({ node, outer }, container) => {
    const { start, end } = source.spanOf(node);
    const [kind, own] = [KINDS[node.kind], childOf(node, 'NAME')];
    if (node.kind !== 'COMMENT') shape.push(node.kind);
    if (kind && own) {
      const name =
        kind === 'variable'
          ? [container, source.textOf(own)].filter(Boolean).join('.')
          : container!;
      definitions.push({ name, kind, line: text.lineAt(start), endLine: text.lineAt(end) });
    }
    if (!node.children || !LISTS.test(outer?.node.kind ?? '')) return;
    const comma = /^\s*,/.exec(text.raw.slice(end, end + 40))?.[0] ?? '';
    const isResult = outer!.node.kind === 'STMT_LIST' && /_EXPR$|^LITERAL$/.test(node.kind);
    spans.push({ start, end: end + comma.length, ...(isResult && { standIn: STAND_IN }) });
  });
  return toOutline({ definitions, spans, shape: shape.join(' ') });
}
