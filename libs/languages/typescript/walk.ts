import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { docCommentsOf } from './undeclared.js';

const is = loadCompiler();
const { SyntaxKind, forEachChild } = is;
const { BinaryExpression, EndOfFileToken, LastToken } = SyntaxKind;

/** Where a node stands. */
export interface Standing {
  container: string | null;
  /** It runs later than the module's loading. */
  isDeferred: boolean;
  /** The compiler erases it. */
  isType: boolean;
  /** That of the function or class that it is in. */
  around?: Standing;
}

function isErased(node: ts.Node): boolean {
  if (is.isHeritageClause(node)) return node.token === SyntaxKind.ImplementsKeyword;
  // `extends Base<T>` and `make<T>` count as type nodes, but their expression runs.
  if (is.isTypeNode(node)) return !is.isExpressionWithTypeArguments(node);
  if (is.isInterfaceDeclaration(node) || is.isTypeAliasDeclaration(node)) return true;
  if (is.isExportDeclaration(node) || is.isExportSpecifier(node)) return node.isTypeOnly;
  return hasModifier(node, SyntaxKind.DeclareKeyword);
}

function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return (node as ts.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}

/** The name of a function or class, also one that takes it from its variable or property. */
export function nameOf(node: ts.Node): string | undefined {
  if (is.isConstructorDeclaration(node)) return 'constructor';
  const { parent } = node;
  const isAssigned = 'initializer' in parent && parent.initializer === node;
  const name =
    (node as ts.NamedDeclaration).name ??
    (isAssigned ? (parent as { name?: ts.DeclarationName }).name : undefined);
  return name && 'text' in name ? name.text : undefined;
}

function enter(node: ts.Node, outer: Standing): Standing {
  if (outer.isType) return outer;
  if (isErased(node)) return { ...outer, isType: true };
  const isFunction = is.isFunctionLike(node);
  if (isFunction || is.isClassLike(node)) {
    const name = nameOf(node);
    const container =
      name && outer.container ? `${outer.container}.${name}` : (name ?? outer.container);
    return { container, isDeferred: outer.isDeferred || isFunction, isType: false, around: outer };
  }
  const isInstanceField =
    is.isPropertyDeclaration(node) && !hasModifier(node, SyntaxKind.StaticKeyword);
  return isInstanceField ? { ...outer, isDeferred: true } : outer;
}

export function standingOf(node: ts.Node): Standing {
  const path: ts.Node[] = [];
  for (let one = node; !is.isSourceFile(one); one = one.parent) path.push(one);
  return path.reduceRight<Standing>(
    (outer, child) => {
      const { parent } = child;
      if (is.isJSDoc(child)) return { ...outer, isType: true };
      const inner = enter(parent, outer);
      // These run when their class is defined, not when their method is called.
      const isEarly = is.isDecorator(child) || (is.isComputedPropertyName(child) && !inner.isType);
      if (!isEarly) return inner;
      return is.isParameter(parent) ? (outer.around ?? outer) : outer;
    },
    { container: null, isDeferred: false, isType: false },
  );
}

/** Visits every node, JSDoc too, and sets its parent. It gives how deep the tree is. */
export function walk(
  source: ts.SourceFile,
  visit: (node: ts.Node, kind: ts.SyntaxKind) => void,
): number {
  const nodes: ts.Node[] = [source];
  const depths = [0];
  let [parent, depth, deepest] = [source as ts.Node, 0, 0];
  let isInChain = false;
  const push = (child: ts.Node): void => {
    (child as { parent: ts.Node }).parent = parent;
    nodes.push(child);
    // The compiler, too, needs no stack for a long chain of operators.
    depths.push(isInChain && child.kind === BinaryExpression ? depth : depth + 1);
  };
  while (nodes.length > 0) {
    parent = nodes.pop()!;
    depth = depths.pop()!;
    deepest = Math.max(deepest, depth);
    const { kind } = parent;
    isInChain = kind === BinaryExpression;
    visit(parent, kind);
    // Half of all nodes are names and other tokens. Only the end of the file can have a comment.
    if (kind <= LastToken && kind !== EndOfFileToken) continue;
    forEachChild(parent, push);
    docCommentsOf(parent)?.forEach(push);
  }
  return deepest;
}

/** An expression without the brackets and the type assertions around it. */
export function unwrap(node: ts.Node): ts.Node {
  const isWrapped =
    is.isParenthesizedExpression(node) ||
    is.isAssertionExpression(node) ||
    is.isSatisfiesExpression(node) ||
    is.isNonNullExpression(node);
  return isWrapped ? unwrap(node.expression) : node;
}

/** The last name in `f` or `a.b.f`. */
export function lastName(node: ts.Node): string | undefined {
  const name = is.isPropertyAccessExpression(node) ? node.name : node;
  return is.isIdentifier(name) ? name.text : undefined;
}
