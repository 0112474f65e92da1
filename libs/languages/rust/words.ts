// The words of a file that may be names, with what rust-analyzer takes each for.
import type { SemanticTokens, SemanticTokensLegend } from 'vscode-languageserver-protocol';
import { countUpTo, remember } from '../../model/index.js';
import { nearest, type Chain, type Node, type Source, type Word } from './syntax.js';

/** With no source it is outside the fixture. With no offset it is the file, as a module. */
export interface Place {
  source?: Source;
  offset?: number;
}

export interface Name extends Omit<Word, 'around'> {
  /** What rust-analyzer takes it for, such as `method`. */
  type?: string;
  modifiers: readonly string[];
  /** The kinds of the three nodes around it, the nearest first, with spaces between. */
  path: string;
  /** In a `use` or a `mod`, in the rules of a macro, or in the tokens that a macro is given. */
  setting: 'import' | 'rules' | 'tokens' | 'attribute' | 'code';
  /** It is inside the body of a function. */
  isInBody: boolean;
  /** A `#[cfg]` has turned it off. */
  isOff: boolean;
  /** Equal for names of the file that must mean the same, since only their scope decides. */
  key?: string;
  places: Place[];
  /** Of an item in the `impl` of a trait: the trait's own. */
  bases: Place[];
}

const NO_NAME =
  /^(keyword|boolean|builtinAttribute|toolModule|deriveHelper|string|comment|formatSpecifier|escapeSequence)$/;
const IN_STRING = /^(variable|parameter|const|static|constParameter)$/;
const OF_SCOPE = /^(struct|enum|union|interface|namespace|enumMember|static)$/;
const ITEM = /^(USE|FN|STRUCT|ENUM|UNION|TRAIT|MODULE|TYPE_ALIAS|CONST|STATIC|EXTERN_\w+)$/;

function settingOf({ around }: Word): Name['setting'] {
  const { kind } =
    nearest(around, /^(USE|EXTERN_CRATE|MACRO_RULES|MACRO_DEF|MACRO_CALL|ATTR)$/)?.node ?? {};
  const [parent, item] = [around.outer!.node, around.outer!.outer?.node];
  const isModule =
    item?.kind === 'MODULE' && item.children!.every((one) => one.kind !== 'ITEM_LIST');
  if (kind === 'USE' || kind === 'EXTERN_CRATE' || isModule) return 'import';
  if (kind === 'ATTR') return 'attribute';
  return parent.kind !== 'TOKEN_TREE' ? 'code' : kind === 'MACRO_CALL' ? 'tokens' : 'rules';
}

/** A macro may stand for an item, unless it is one of the library's that only print or panic. */
function mayBeItem(source: Source, statement: Node): boolean {
  const inner = statement.kind === 'EXPR_STMT' ? statement.children![0]! : statement;
  return inner.kind.startsWith('MACRO_')
    ? !/^((debug_)?assert\w*|e?print(ln)?|panic|unreachable)!/.test(source.textOf(inner))
    : ITEM.test(inner.kind);
}

/** The path up to a type or a module, and the module that it is in, if no block between has items. */
function keyOf(source: Source, { around }: Word): string | undefined {
  const path = around.outer?.outer?.outer;
  if (path?.node.kind !== 'PATH') return undefined;
  let scope: Chain = path;
  for (; !/^(SOURCE_FILE|ITEM_LIST)$/.test(scope.node.kind); scope = scope.outer!) {
    const { kind, children } = scope.node;
    if (kind === 'USE' || (kind === 'STMT_LIST' && children!.some((one) => mayBeItem(source, one))))
      return undefined;
  }
  const written = source.text.slice(source.spanOf(path.node).start, source.spanOf(around.node).end);
  return /^(\w+::)*\w+$/.test(written) && !written.startsWith('Self::')
    ? `${scope.node.start[0]} ${written}`
    : undefined;
}

export function namesIn(
  source: Source,
  tree: Node,
  { data, tokenTypes, tokenModifiers }: SemanticTokens & SemanticTokensLegend,
  isOff: (offset: number) => unknown,
): Name[] {
  const classes = new Map<number, { end: number; type: string; modifiers: string[] }>();
  const lists = new Map<number, string[]>();
  for (let [at, line, column] = [0, 0, 0]; at < data.length; at += 5) {
    [line, column] = data[at] ? [line + data[at]!, data[at + 1]!] : [line, column + data[at + 1]!];
    const [start, bits] = [source.offsetAt(line, column), data[at + 4]!];
    const modifiers = remember(lists, bits, () =>
      tokenModifiers.filter((_, bit) => (bits >> bit) & 1),
    );
    classes.set(start, {
      end: start + data[at + 2]!,
      type: tokenTypes[data[at + 3]!]!,
      modifiers,
    });
  }
  const starts = [...classes.keys()];
  return source.wordsIn(tree).flatMap((word): Name[] => {
    const { start, end, text, container, around } = word;
    const { type, modifiers = [] } = classes.get(start) ?? {};
    const kinds = [around.outer, around.outer?.outer, around.outer?.outer?.outer].map(
      (one) => one?.node.kind,
    );
    const name: Name = {
      start,
      end,
      text,
      container,
      type,
      modifiers,
      places: [],
      bases: [],
      path: kinds.join(' '),
      setting: settingOf(word),
      isInBody: !!nearest(around, /^BLOCK_EXPR$/),
      isOff: !!isOff(start),
      key: OF_SCOPE.test(type ?? '') ? keyOf(source, word) : undefined,
    };
    if (around.node.kind === 'STRING') {
      if (kinds[0] !== 'TOKEN_TREE') return [];
      // A format string holds names, as in "{count}".
      const held = starts
        .slice(countUpTo(starts, start), countUpTo(starts, end - 1))
        .flatMap((offset) => {
          const one = classes.get(offset)!;
          const inner = source.text.slice(offset, one.end);
          return IN_STRING.test(one.type) && !/^\d/.test(inner)
            ? [{ ...name, ...one, start: offset, text: inner }]
            : [];
        });
      return [{ ...name, type: 'string' }, ...held];
    }
    const isKeyword = around.node.kind.endsWith('_KW');
    if (isKeyword)
      return kinds[1] === 'PATH_SEGMENT' && (text !== 'self' || name.setting === 'import')
        ? [{ ...name, type: 'keyword' }]
        : [];
    const isOption = name.setting === 'attribute' && (!type || type === 'generic');
    return isOption || NO_NAME.test(type ?? '') || text === "'static" || text === "'_"
      ? []
      : [name];
  });
}
