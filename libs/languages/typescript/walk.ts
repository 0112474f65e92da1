import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { docCommentsOf } from './undeclared.js';

const is = loadCompiler();
const { SyntaxKind, forEachChild } = is;

/** Where a node stands. */
export interface Place {
  container: string | null;
  /** It runs later than the module's loading. */
  isDeferred: boolean;
  /** The compiler erases it. */
  isType: boolean;
  /** The place of the function or class that it is in. */
  around?: Place;
}

function isErased(node: ts.Node): boolean {
  if (is.isHeritageClause(node)) return node.token === SyntaxKind.ImplementsKeyword;
  // `extends Base<T>` and `make<T>` count as type nodes, but their expression runs.
  if (is.isTypeNode(node)) return !is.isExpressionWithTypeArguments(node);
  if (is.isInterfaceDeclaration(node) || is.isTypeAliasDeclaration(node)) return true;
  if (is.isExportDeclaration(node) || is.isExportSpecifier(node)) return node.isTypeOnly;
  return hasModifier(node, SyntaxKind.DeclareKeyword);
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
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
    return { container, isDeferred: outer.isDeferred || isFunction, isType: false, around: outer };
  }
  const isInstanceField =
    is.isPropertyDeclaration(node) && !hasModifier(node, SyntaxKind.StaticKeyword);
  return isInstanceField ? { ...outer, isDeferred: true } : outer;
}

/** Where a file may spell one of the words. An escape in an identifier can spell any. */
export function offsetsOf({ text }: ts.SourceFile, words: readonly string[]): number[] {
  const offsets: number[] = [];
  for (const word of [...words, '\\u']) {
    for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) offsets.push(at);
  }
  return offsets.sort((left, right) => left - right);
}

function spansAny({ pos, end }: ts.Node, offsets: readonly number[]): boolean {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsets[middle]! < pos) low = middle + 1;
    else high = middle;
  }
  return low < offsets.length && offsets[low]! < end;
}

/**
 * The nodes that span one of the offsets, JSDoc too, each with its parent set. The offsets only
 * spare work, and the tree decides. A long chain of operators needs no deep stack.
 */
export function* nodesAround(
  source: ts.SourceFile,
  offsets: readonly number[],
): Generator<[ts.Node, Place]> {
  const stack: [ts.Node, Place][] = [
    [source, { container: null, isDeferred: false, isType: false }],
  ];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const [node, outer] = entry;
    const push = (child: ts.Node, place: Place): void => {
      (child as { parent: ts.Node }).parent = node;
      if (spansAny(child, offsets)) stack.push([child, place]);
    };
    const inner = enter(node, outer);
    // These run when their class is defined, not when their method is called.
    const early = node.kind === SyntaxKind.Parameter ? (outer.around ?? outer) : outer;
    forEachChild(node, (child) => {
      const isEarly =
        child.kind === SyntaxKind.Decorator ||
        (child.kind === SyntaxKind.ComputedPropertyName && !inner.isType);
      push(child, isEarly ? early : inner);
    });
    for (const doc of docCommentsOf(node)) push(doc, { ...outer, isType: true });
    yield entry;
  }
}
