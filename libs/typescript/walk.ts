import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

const is = loadCompiler();
const { SyntaxKind, forEachChild } = is;

/** Where a node stands. */
export interface Place {
  container: string | null;
  /** It runs later than the module's loading. */
  isDeferred: boolean;
  /** The compiler erases it. */
  isType: boolean;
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

function enter(node: ts.Node, outer: Place): Place {
  if (outer.isType) return outer;
  if (isErased(node)) return { ...outer, isType: true };
  const isFunction = is.isFunctionLike(node);
  if (isFunction || is.isClassLike(node)) {
    const name = nameOf(node);
    const container =
      name && outer.container ? `${outer.container}.${name}` : (name ?? outer.container);
    return { container, isDeferred: outer.isDeferred || isFunction, isType: false };
  }
  const isInstanceField =
    is.isPropertyDeclaration(node) && !hasModifier(node, SyntaxKind.StaticKeyword);
  return isInstanceField ? { ...outer, isDeferred: true } : outer;
}

/** Visits every node, JSDoc too, and gives each its parent. A long chain needs no deep stack. */
export function walk(source: ts.SourceFile, visit: (node: ts.Node, place: Place) => void): void {
  const nodes: ts.Node[] = [source];
  const places: Place[] = [{ container: null, isDeferred: false, isType: false }];
  let parent: ts.Node = source;
  let outer: Place;
  let inner: Place;
  const push = (child: ts.Node): void => {
    (child as { parent: ts.Node }).parent = parent;
    nodes.push(child);
    // A decorator runs when its class is defined, not when its method is called.
    places.push(child.kind === SyntaxKind.Decorator ? outer : inner);
  };
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    parent = node;
    outer = places.pop()!;
    inner = node.kind === SyntaxKind.Identifier ? outer : enter(node, outer);
    forEachChild(node, push);
    visit(node, outer);
    const { jsDoc } = node as { jsDoc?: ts.Node[] };
    if (jsDoc) inner = { ...outer, isType: true };
    jsDoc?.forEach(push);
  }
}
