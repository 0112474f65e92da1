// The statements that the compiler may erase.
import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

const is = loadCompiler();

export type Erasable = ts.ImportDeclaration | ts.ImportEqualsDeclaration | ts.ExportDeclaration;

export const isErasable = (node: ts.Node): node is Erasable =>
  is.isImportDeclaration(node) ||
  is.isImportEqualsDeclaration(node) ||
  is.isExportDeclaration(node);

export const saysType = (node: Erasable): boolean =>
  is.isImportDeclaration(node)
    ? node.importClause?.phaseModifier === is.SyntaxKind.TypeKeyword
    : node.isTypeOnly;

/** The names that an import gives to the file. */
export function namesBound(node: Erasable): ts.Identifier[] {
  if (is.isExportDeclaration(node)) return [];
  if (is.isImportEqualsDeclaration(node)) return [node.name];
  const { name, namedBindings: rest } = node.importClause ?? {};
  const others = !rest ? [] : is.isNamespaceImport(rest) ? [rest] : rest.elements;
  return [...(name ? [name] : []), ...others.map((one) => one.name)];
}

/** The export that an import or a re-export takes. None stands for the whole module. */
export function nameTaken(node: ts.Node): string | undefined {
  if (is.isImportSpecifier(node) || is.isExportSpecifier(node))
    return (node.propertyName ?? node.name).text;
  return is.isImportClause(node) ? 'default' : undefined;
}

export const isIntrinsicTag = ({ parent, text }: ts.Identifier): boolean =>
  (is.isJsxOpeningLikeElement(parent) || is.isJsxClosingElement(parent)) && /^[a-z]/.test(text);

/** It is spelled like a variable, but is a label, a tag, a key or a member of something else. */
export function isOutOfScope(name: ts.Identifier): boolean {
  const { parent } = name;
  if (is.isQualifiedName(parent) && parent.right === name) return true;
  const { propertyName, label } = parent as unknown as Record<string, unknown>;
  if (propertyName === name || label === name || isIntrinsicTag(name)) return true;
  return is.isImportTypeNode(is.findAncestor(parent, (one) => !is.isQualifiedName(one))!);
}
