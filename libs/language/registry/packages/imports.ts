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

/** What a JavaScript file names with literal text: modules, and files as `new URL(…, import.meta.url)`. */
export function namedIn(text: string, path: string): { modules: string[]; urls: string[] } {
  const [modules, urls]: [string[], string[]] = [[], []];
  const sourceOf = (node: Node | undefined): string =>
    node ? text.slice(node.start, node.end) : '';
  const addSource = ({ source }: { source?: Expression | null }): void =>
    void modules.push(...literalIn(source));
  simple(parseProgram(text, path), {
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    CallExpression({ callee, arguments: [first] }) {
      if (LOADERS.test(sourceOf(callee))) modules.push(...literalIn(first));
    },
    NewExpression({ callee, arguments: [first, base] }) {
      if (sourceOf(callee) === 'URL' && sourceOf(base) === 'import.meta.url')
        urls.push(...literalIn(first));
    },
  });
  return { modules, urls };
}
