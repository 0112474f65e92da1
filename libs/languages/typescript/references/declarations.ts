// What syntax says of a declaration: where its name is, and what kind of thing it defines.
import type ts from 'typescript';
import type { DefinitionKind } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { unwrap } from '../walk.js';

const is = loadCompiler();
const { SyntaxKind: Kind } = is;

const DECLARED: Record<DefinitionKind, ts.SyntaxKind[]> = {
  module: [Kind.ModuleDeclaration],
  class: [Kind.ClassDeclaration, Kind.ClassExpression],
  function: [Kind.FunctionDeclaration, Kind.FunctionExpression],
  method: [
    Kind.MethodDeclaration,
    Kind.MethodSignature,
    Kind.Constructor,
    Kind.GetAccessor,
    Kind.SetAccessor,
  ],
  field: [
    Kind.PropertyDeclaration,
    Kind.PropertySignature,
    Kind.PropertyAssignment,
    Kind.ShorthandPropertyAssignment,
    Kind.EnumMember,
    Kind.JsxAttribute,
    Kind.JSDocPropertyTag,
  ],
  variable: [Kind.VariableDeclaration, Kind.BindingElement, Kind.ExportAssignment],
  parameter: [Kind.Parameter],
  type: [
    Kind.InterfaceDeclaration,
    Kind.TypeAliasDeclaration,
    Kind.EnumDeclaration,
    Kind.TypeParameter,
    Kind.JSDocTypedefTag,
    Kind.JSDocCallbackTag,
  ],
};

/** What each kind of declaration defines. */
export const KINDS: ReadonlyMap<ts.SyntaxKind, DefinitionKind> = new Map(
  Object.entries(DECLARED).flatMap(([kind, all]) =>
    all.map((one) => [one, kind as DefinitionKind]),
  ),
);

export type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export const isAccess = (node: ts.Node): node is Access =>
  node.kind === Kind.PropertyAccessExpression || node.kind === Kind.ElementAccessExpression;

export const memberIn = (access: Access): ts.Node =>
  is.isPropertyAccessExpression(access) ? access.name : access.argumentExpression;

export const isAssignment = (node: ts.Node): node is ts.BinaryExpression =>
  is.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken;

export const isParameterProperty = (node: ts.Node): boolean =>
  is.isParameter(node) && is.isParameterPropertyDeclaration(node, node.parent);

const tokenIn = (node: ts.Node, kind: ts.SyntaxKind): ts.Node | undefined =>
  node.getChildren().find((child) => child.kind === kind);

/** A constructor and a default export with no name have a keyword in its place. */
export function nameNodeOf(node: ts.Node): ts.Node | undefined {
  if (is.isConstructorDeclaration(node)) return tokenIn(node, Kind.ConstructorKeyword);
  if (is.isExportAssignment(node))
    return tokenIn(node, node.isExportEquals ? Kind.ExportKeyword : Kind.DefaultKeyword);
  if ((is.isFunctionDeclaration(node) || is.isClassDeclaration(node)) && !node.name)
    return node.modifiers?.find(({ kind }) => kind === Kind.DefaultKeyword);
  if (is.isClassExpression(node) && !node.name && is.isExportAssignment(node.parent))
    return nameNodeOf(node.parent);
  const own = isAssignment(node) ? node.left : node;
  let name: ts.Node | undefined = isAccess(own)
    ? memberIn(own)
    : is.getNameOfDeclaration(own as ts.Declaration);
  if (name && isAccess(name)) return nameNodeOf(name);
  if (name && is.isQualifiedName(name)) name = name.right;
  const isComputed = name && (is.isComputedPropertyName(name) || is.isElementAccessExpression(own));
  if (name && is.isComputedPropertyName(name)) name = name.expression;
  const isPlain = name && (is.isLiteralExpression(name) || (!isComputed && is.isMemberName(name)));
  return isPlain ? name : undefined;
}

/** The declaration that a name is the name of. */
export const declarationOf = ({ parent }: ts.Node): ts.Node =>
  is.isComputedPropertyName(parent) || is.isQualifiedName(parent) ? parent.parent : parent;

/** An assignment defines what its value is, and `exports.a` is no member of anything. */
function assignedKind(access: Access): DefinitionKind {
  const value = isAssignment(access.parent) ? unwrap(access.parent.right) : access;
  const isExport = /^(module|(module\.)?exports)$/.test(access.expression.getText());
  if (is.isClassExpression(value)) return 'class';
  if (is.isFunctionLike(value)) return isExport ? 'function' : 'method';
  return isExport ? 'variable' : 'field';
}

export function kindOf(declaration: ts.Node): DefinitionKind {
  if (isAccess(declaration)) return assignedKind(declaration);
  if (isParameterProperty(declaration)) return 'field';
  if (is.isBindingElement(declaration))
    return KINDS.get(is.walkUpBindingElementsAndPatterns(declaration).kind)!;
  if (is.isJSDocParameterTag(declaration) && is.isJSDocSignature(declaration.parent))
    return 'parameter';
  return KINDS.get(declaration.kind) ?? 'field';
}

/** Where a name starts and how it is written, without the quotes of a string. */
export function spellingOf(name: ts.Node, source: ts.SourceFile): { start: number; text: string } {
  const quote = is.isStringLiteralLike(name) ? 1 : 0;
  const start = name.getStart(source) + quote;
  return { start, text: source.text.slice(start, name.end - quote) };
}
