// Which nodes of a file are names.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { isJavaScript } from '../extensions.js';
import { walk } from '../walk.js';
import { declarationOf, KINDS, nameNodeOf } from './declarations.js';
import { isSpecifier } from './specifiers.js';
import { declaresAlias } from './symbols.js';

const is = loadCompiler();
const { SyntaxKind: Kind, NodeFlags } = is;

/** An identifier in one of these is a label, a keyword or prose. */
const NAMELESS = new Set([
  Kind.LabeledStatement,
  Kind.BreakStatement,
  Kind.ContinueStatement,
  Kind.MetaProperty,
  Kind.NamedTupleMember,
  Kind.ImportAttribute,
  Kind.JsxNamespacedName,
]);

const PROSE = new Set([
  Kind.JSDocLink,
  Kind.JSDocLinkCode,
  Kind.JSDocLinkPlain,
  Kind.JSDocNameReference,
]);

const KEYWORD_NAMED = new Set([
  Kind.Constructor,
  Kind.ExportAssignment,
  Kind.FunctionDeclaration,
  Kind.ClassDeclaration,
]);

/** Whether a name is that of the declaration that it is in. */
export function isDeclared(name: ts.Node): boolean {
  const declaration = declarationOf(name);
  if ((declaration as ts.NamedDeclaration).name === name) return KINDS.has(declaration.kind);
  const isPlain = name.kind === Kind.Identifier && !(name.flags & NodeFlags.JSDoc);
  return !isPlain && KINDS.has(declaration.kind) && nameNodeOf(declaration) === name;
}

function isNameInComment(node: ts.Identifier): boolean {
  const holder = declarationOf(node);
  if ((node.parent as ts.JSDocTag).tagName === node) return false;
  if (is.findAncestor(node, ({ kind }) => PROSE.has(kind))) return false;
  // In `@param options.size` only the last part is something new.
  if (is.isJSDocPropertyLikeTag(holder)) return nameNodeOf(holder) === node;
  return !is.isQualifiedName(holder) || !is.isJSDocPropertyLikeTag(declarationOf(holder));
}

function isNamingIdentifier(node: ts.Identifier): boolean {
  const { parent, text } = node;
  if (text === '' || NAMELESS.has(parent.kind)) return false;
  if (text === 'this')
    return is.isPropertyAccessExpression(parent) || (isDeclared(node) && !is.isParameter(parent));
  if (text === 'const' && is.isTypeReferenceNode(parent)) return false;
  if (text === 'global' && parent.flags & NodeFlags.GlobalAugmentation) return false;
  return !(node.flags & NodeFlags.JSDoc) || isNameInComment(node);
}

function isNamingString(node: ts.StringLiteralLike): boolean {
  const { parent } = node;
  if (node.text === '' || /[\r\n]/.test(node.getText())) return false;
  if (is.isElementAccessExpression(parent)) return parent.argumentExpression === node;
  if (is.isBindingElement(parent)) return parent.propertyName === node;
  if (is.isLiteralTypeNode(parent) && is.isIndexedAccessTypeNode(parent.parent))
    return parent.parent.indexType === parent;
  return isSpecifier(node) || declaresAlias(parent) || isDeclared(node);
}

function nameIn(node: ts.Node): ts.Node | undefined {
  switch (node.kind) {
    case Kind.Identifier:
      return isNamingIdentifier(node as ts.Identifier) ? node : undefined;
    case Kind.PrivateIdentifier:
      return node;
    case Kind.StringLiteral:
    case Kind.NoSubstitutionTemplateLiteral:
      return isNamingString(node as ts.StringLiteralLike) ? node : undefined;
    default:
      return KEYWORD_NAMED.has(node.kind) ? nameNodeOf(node) : undefined;
  }
}

/** In the order of the text, in which the checker meets the shortest chains. */
export function namesIn(source: ts.SourceFile): ts.Node[] {
  // Only in JavaScript do comments declare anything.
  const skipped = isJavaScript(source.fileName) ? NodeFlags.None : NodeFlags.JSDoc;
  const names = new Set<ts.Node>();
  walk(source, (node) => {
    const name = node.flags & skipped ? undefined : nameIn(node);
    if (name) names.add(name);
  });
  return [...names].sort((left, right) => left.end - right.end);
}
