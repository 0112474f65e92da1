// How a file uses the names that it imports, as far as its syntax leaves no doubt.
import type ts from 'typescript';
import { groupBy } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import type { Module } from '../modules.js';
import { isOutOfScope } from '../statements.js';
import { isAmbientNode, isExpressionNode } from '../undeclared.js';
import type { Use } from './facts.js';

const is = loadCompiler();
const { SyntaxKind, SymbolFlags } = is;

const UNSURE: Use = { as: 'unsure' };

/** Their `name` is in no scope. */
const MEMBERS = new Set([
  SyntaxKind.PropertyAccessExpression,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.PropertySignature,
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.MethodSignature,
  SyntaxKind.MethodDeclaration,
  SyntaxKind.GetAccessor,
  SyntaxKind.SetAccessor,
  SyntaxKind.NamedTupleMember,
  SyntaxKind.JsxAttribute,
  SyntaxKind.NamespaceExport,
  SyntaxKind.MetaProperty,
  SyntaxKind.ImportAttribute,
]);

/** A name in one of these may be a member of it, from this file or from another. */
export const isMerged = (node: ts.Node): boolean =>
  node.kind === SyntaxKind.ModuleDeclaration || node.kind === SyntaxKind.EnumDeclaration;

/** No name that is declared in one of these is seen outside it. */
const holdsNames = (node: ts.Node): boolean =>
  is.isFunctionLike(node) ||
  is.isClassLike(node) ||
  is.isInterfaceDeclaration(node) ||
  is.isTypeAliasDeclaration(node) ||
  isMerged(node);

function roleOf(name: ts.Identifier): 'declares' | 'refers' | undefined {
  const { parent } = name;
  if (is.isExportSpecifier(parent)) {
    const isOwn = !parent.parent.parent.moduleSpecifier;
    return isOwn && (parent.propertyName ?? parent.name) === name ? 'refers' : undefined;
  }
  if (is.isShorthandPropertyAssignment(parent)) return 'refers';
  if ((parent as ts.NamedDeclaration).name === name)
    return MEMBERS.has(parent.kind) ? undefined : 'declares';
  return isOutOfScope(name) ? undefined : 'refers';
}

const isDecorated = (node: ts.Node): boolean =>
  (is.canHaveDecorators(node) && is.getDecorators(node) !== undefined) ||
  (is.isFunctionLike(node) && node.parameters.some(isDecorated));

/** The emit writes out some types: those of what is decorated, and of an async function in ES5. */
function mayBeEmitted(type: ts.TypeReferenceNode, options: ts.CompilerOptions): boolean {
  const isOld = options.target !== undefined && options.target < is.ScriptTarget.ES2015;
  if (isOld && is.getCombinedModifierFlags(type.parent as ts.Declaration) & is.ModifierFlags.Async)
    return true;
  if (!options.emitDecoratorMetadata) return false;
  const owner = is.findAncestor(type, (one) => !is.isTypeNode(one))!;
  const member = is.isParameter(owner) ? owner.parent : owner;
  const { parent } = member;
  return is.isClassLike(parent) && [parent, ...parent.members].some(isDecorated);
}

/** The two usual cases: a decorated property, and a parameter of a decorated class. */
function isMetadata({ parent }: ts.TypeReferenceNode, options: ts.CompilerOptions): boolean {
  if (!options.emitDecoratorMetadata || !options.experimentalDecorators || isAmbientNode(parent))
    return false;
  if (is.isPropertyDeclaration(parent))
    return (
      is.isIdentifier(parent.name) && is.isClassDeclaration(parent.parent) && isDecorated(parent)
    );
  if (!is.isParameter(parent) || parent.dotDotDotToken) return false;
  const owner = parent.parent.parent;
  if (!is.isClassDeclaration(owner) || !isDecorated(owner)) return false;
  return (
    parent.parent === owner.members.find((one) => is.isConstructorDeclaration(one) && one.body)
  );
}

/** What one place says, if the name means the import there. */
function useAt(name: ts.Identifier, options: ts.CompilerOptions): Use {
  const { parent } = name;
  let whole: ts.Node = name;
  while (is.isQualifiedName(whole.parent) || is.isPropertyAccessExpression(whole.parent))
    whole = whole.parent;
  const place = whole.parent;
  const meanings = whole === name ? SymbolFlags.Type : SymbolFlags.Namespace;
  if (is.isTypeReferenceNode(place)) {
    if (isMetadata(place, options)) return { as: 'metadata' };
    return mayBeEmitted(place, options) ? UNSURE : { as: 'type', meanings };
  }
  if (is.isTypeQueryNode(place)) return { as: 'type', meanings: SymbolFlags.Value };
  if (is.isExpressionWithTypeArguments(place) && is.isPartOfTypeNode(place))
    return { as: 'type', meanings };
  if (is.isExportSpecifier(parent) && is.isTypeOnlyExportDeclaration(parent))
    return { as: 'type', meanings: SymbolFlags.All };
  if (isAmbientNode(name) || is.isQualifiedName(parent)) return UNSURE;
  if (is.isPropertyAccessExpression(parent)) return { as: 'value', member: parent.name.text };
  const isValue =
    is.isExportSpecifier(parent) ||
    is.isExportAssignment(parent) ||
    is.isShorthandPropertyAssignment(parent) ||
    isExpressionNode(name);
  return isValue ? { as: 'value' } : UNSURE;
}

/** `places` are all the identifiers with the name of `bound`. */
function useOf(bound: ts.Identifier, places: ts.Identifier[], options: ts.CompilerOptions): Use {
  const others = groupBy(
    places.filter((place) => place !== bound),
    roleOf,
  );
  const hiding = new Set(
    others.get('declares')?.map(({ parent }) => is.findAncestor(parent.parent, holdsNames)),
  );
  // The checker merges the two, or the file has an error.
  if (hiding.has(undefined)) return { as: 'more' };
  const referring = others.get('refers');
  if (!referring) return { as: 'nothing' };

  let [meanings, isSure] = [SymbolFlags.None, true];
  // From the start of the file, where the plainest uses tend to be.
  for (const place of referring.reverse()) {
    const use = useAt(place, options);
    const mayBeHidden = is.findAncestor(place, (one) => isMerged(one) || hiding.has(one));
    if ((use.as === 'value' || use.as === 'metadata') && !mayBeHidden) return use;
    if (use.as !== 'type') isSure = false;
    else if (!mayBeHidden) meanings |= use.meanings;
  }
  return isSure ? { as: 'type', meanings } : UNSURE;
}

/** The texts that may name the function behind a file's JSX. */
function factoriesOf({ source, firstJsx }: Module, options: ts.CompilerOptions): string[] {
  if (!firstJsx) return [];
  const { jsxFactory, jsxFragmentFactory, reactNamespace } = options;
  const pragmas = source.text.match(/@jsx(frag)?\s+\S+/gi) ?? [];
  return ['React', jsxFactory, jsxFragmentFactory, reactNamespace, ...pragmas].flatMap(
    (text) => text?.split(/[\s.*/]/) ?? [],
  );
}

/** Tells how the file uses each name that an import binds. */
export function useReader(
  module: Module,
  options: ts.CompilerOptions,
): (bound: ts.Identifier) => Use {
  const places = groupBy(module.mentions, ({ text }) => text);
  const implied = new Set(['arguments', ...factoriesOf(module, options)]);
  return (bound) => {
    const use = useOf(bound, places.get(bound.text)!, options);
    if (use.as === 'nothing' || use.as === 'more') return use;
    if (implied.has(bound.text)) return UNSURE;
    if (!module.component?.uses.has(bound.text)) return use;
    return use.as === 'unsure' ? use : { as: 'nothing' };
  };
}
