import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { findDeclaration } from './scopes.js';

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

/** What a path or a URL is made of: the file's own place, and literal texts. */
function partsOf(node: ts.Node, call: ts.Node, steps: number): string[] {
  if (steps > MOST_STEPS) return [UNKNOWN];
  const of = (...inner: ts.Node[]): string[] =>
    inner.flatMap((one) => partsOf(one, call, steps + 1));
  if (is.isStringLiteralLike(node)) return [node.text];
  if (is.isTemplateExpression(node))
    return [
      node.head.text,
      ...node.templateSpans.flatMap((one) => [...of(one.expression), one.literal.text]),
    ];
  if (is.isConditionalExpression(node))
    return of(node.whenTrue).includes(UNKNOWN) ? of(node.whenFalse) : of(node.whenTrue);
  if (is.isBinaryExpression(node))
    return node.operatorToken.kind === is.SyntaxKind.PlusToken
      ? of(node.left, node.right)
      : of(node.left);
  if (is.isCallExpression(node) || is.isNewExpression(node)) {
    const { expression: callee, arguments: given = [] } = node;
    const name = (
      is.isPropertyAccessExpression(callee) ? callee.name : callee
    ) as Partial<ts.Identifier>;
    if (name.text === 'toString') return of(callee);
    if (name.text === 'dirname')
      return of(...given).map((part) => (part === FILE ? FOLDER : UNKNOWN));
    return /^(fileURLToPath|pathToFileURL|URL|String|join|resolve)$/.test(name.text ?? '')
      ? of(...given)
      : [UNKNOWN];
  }
  if (is.isPropertyAccessExpression(node)) {
    if (is.isMetaProperty(node.expression)) return [ANCHORS.get(node.name.text) ?? UNKNOWN];
    return /^(href|pathname|toString)$/.test(node.name.text) ? of(node.expression) : [UNKNOWN];
  }
  if (!is.isIdentifier(node))
    return 'expression' in node ? of(node.expression as ts.Node) : [UNKNOWN];
  const own = findDeclaration({ text: node.text, parent: call }, 'isValue');
  if (own && is.isVariableDeclaration(own) && own.initializer) return of(own.initializer);
  return [(node.text.startsWith('__') && ANCHORS.get(node.text)) || UNKNOWN];
}

/** Whether `createRequire` is given a place in the file's own folder, in one of the usual spellings. */
export function isInOwnFolder(call: ts.CallExpression): boolean {
  const parts = call.arguments.slice(0, 1).flatMap((one) => partsOf(one, call, 0));
  const [anchor, ...others] = parts.filter((part) => part.startsWith('\0'));
  const rest = parts.filter((part) => part !== '' && !part.startsWith('\0'));
  // A folder's path with nothing after it would name a file one level up.
  const hasAnchor = anchor === FILE || (anchor === FOLDER && rest.length > 0);
  return (
    hasAnchor &&
    others.length === 0 &&
    rest.length <= 1 &&
    /^(\.?\/)?(?!\.\.$)[^/\\]*$/.test(rest[0] ?? '')
  );
}
