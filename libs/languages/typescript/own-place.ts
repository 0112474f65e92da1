// Reads a path or a URL that is built from the file's own place, without running anything.
import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { lastName } from './walk.js';

const is = loadCompiler();

const FILE = '\0file';
const FOLDER = '\0folder';
const UNKNOWN = '\0/unknown/';
const MOST_STEPS = 20;
const ANCHORS = new Map([
  ['__filename', FILE],
  ['__dirname', FOLDER],
  ['url', FILE],
  ['filename', FILE],
  ['dirname', FOLDER],
]);

/** The file's own declaration of a name. */
export type Lookup = (name: ts.Identifier) => ts.Declaration | undefined;

/** What a path or a URL is made of: the file's own place, and literal texts. */
function partsOf(node: ts.Node, lookUp: Lookup, steps: number): string[] {
  if (steps > MOST_STEPS) return [UNKNOWN];
  const of = (...inner: ts.Node[]): string[] =>
    inner.flatMap((one) => partsOf(one, lookUp, steps + 1));
  if (is.isStringLiteralLike(node)) return [node.text];
  if (is.isTemplateExpression(node))
    return [
      node.head.text,
      ...node.templateSpans.flatMap((one) => [...of(one.expression), one.literal.text]),
    ];
  if (is.isConditionalExpression(node)) {
    const known = [of(node.whenTrue), of(node.whenFalse)].filter((one) => !one.includes(UNKNOWN));
    return new Set(known.map(String)).size === 1 ? known[0]! : [UNKNOWN];
  }
  if (is.isBinaryExpression(node))
    return node.operatorToken.kind === is.SyntaxKind.PlusToken
      ? of(node.left, node.right)
      : of(node.left);
  if (is.isCallExpression(node) || is.isNewExpression(node)) {
    const { expression: callee, arguments: given = [] } = node;
    const name = lastName(callee) ?? '';
    if (name === 'toString') return of(callee);
    if (name === 'dirname') return of(...given).map((part) => (part === FILE ? FOLDER : UNKNOWN));
    if (name === 'join' || name === 'resolve')
      return given.flatMap((one, index) => (index > 0 ? ['/', ...of(one)] : of(one)));
    return /^(fileURLToPath|pathToFileURL|URL|String)$/.test(name) ? of(...given) : [UNKNOWN];
  }
  if (is.isPropertyAccessExpression(node)) {
    if (is.isMetaProperty(node.expression)) return [ANCHORS.get(node.name.text) ?? UNKNOWN];
    return /^(href|pathname|toString)$/.test(node.name.text) ? of(node.expression) : [UNKNOWN];
  }
  if (!is.isIdentifier(node))
    return 'expression' in node ? of(node.expression as ts.Node) : [UNKNOWN];
  const own = lookUp(node);
  if (own && is.isVariableDeclaration(own) && own.initializer) return of(own.initializer);
  return [(node.text.startsWith('__') && ANCHORS.get(node.text)) || UNKNOWN];
}

/** The path from the file's folder, in one of the usual spellings. The file itself is `./`. */
export function pathFromOwnFolder(node: ts.Node | undefined, lookUp: Lookup): string | undefined {
  const parts = node ? partsOf(node, lookUp, 0).filter(Boolean) : [];
  const [anchor, other] = parts.filter((part) => part.startsWith('\0'));
  const text = parts.filter((part) => part !== anchor).join('');
  if (other !== undefined) return undefined;
  // As in `new URL('job.js', import.meta.url)`.
  if (anchor === FILE && parts.at(-1) === FILE)
    return /^(\/|[a-z]+:)/i.test(text) ? undefined : `./${text}`;
  // A folder's path with nothing after it would name a file one level up.
  return anchor === FOLDER && parts[0] === FOLDER && text.startsWith('/') ? `.${text}` : undefined;
}
