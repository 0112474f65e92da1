import { parse, type Expression, type Node, type Program, type SpreadElement } from 'acorn';
import { simple } from 'acorn-walk';
import { displayPath } from '../../../files/index.js';
import { messageOf } from '../../../model/index.js';
import { LanguageError } from '../../index.js';

/** A file with no `import` or `export` may be a script that only sloppy mode accepts. */
function parseProgram(text: string, path: string): Program {
  const options = { ecmaVersion: 'latest', allowReturnOutsideFunction: true } as const;
  try {
    return parse(text, { ...options, sourceType: 'module' });
  } catch (cause) {
    try {
      return parse(text, { ...options, sourceType: 'script' });
    } catch {
      throw new LanguageError(`${displayPath(path)} is not valid JavaScript: ${messageOf(cause)}.`);
    }
  }
}

function literalIn(node: Expression | SpreadElement | null | undefined): string[] {
  if (node?.type === 'Literal' && typeof node.value === 'string') return [node.value];
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  return isPlain ? [node.quasis[0]!.value.cooked!] : [];
}

const LOADERS = /^(require|require\.resolve|import\.meta\.resolve|createRequire\(.*\))$/s;

const OWN_PLACE = /^(__dirname|__filename|import\.meta\.(dirname|filename|url))$/;

export interface Named {
  modules: string[];
  /** The files in `new URL(…, import.meta.url)`. */
  urls: string[];
  /** Code that can reach files without naming them, such as `__dirname`. */
  computed: string[];
}

/** What a JavaScript file names with literal text. */
export function namedIn(text: string, path: string): Named {
  const named: Named = { modules: [], urls: [], computed: [] };
  const ownPlaces = new Set<Node>();
  const sourceOf = (node: Node | undefined): string =>
    node ? text.slice(node.start, node.end) : '';
  const addModule = (call: Node, name: Expression | SpreadElement | undefined): void => {
    named.modules.push(...literalIn(name));
    if (literalIn(name).length === 0) named.computed.push(sourceOf(call));
  };
  const addSource = (node: Node & { source?: Expression | null }): void => {
    if (node.source) addModule(node, node.source);
  };
  const addPlace = (node: Node): void => {
    if (OWN_PLACE.test(sourceOf(node))) ownPlaces.add(node);
  };
  // A node is visited after those inside it.
  simple(parseProgram(text, path), {
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    Identifier: addPlace,
    MemberExpression: addPlace,
    CallExpression(node) {
      const [callee, first] = [sourceOf(node.callee), node.arguments[0]];
      if (LOADERS.test(callee)) addModule(node, first);
      else if (callee.endsWith('createRequire')) ownPlaces.delete(first!);
    },
    NewExpression({ callee, arguments: [first, base] }) {
      const [url] = literalIn(first);
      if (!url || sourceOf(callee) !== 'URL' || sourceOf(base) !== 'import.meta.url') return;
      named.urls.push(url);
      ownPlaces.delete(base!);
    },
  });
  named.computed.push(...[...ownPlaces].map(sourceOf));
  return named;
}
