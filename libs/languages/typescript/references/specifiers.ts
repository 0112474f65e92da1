// The strings that name modules.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { declaredName } from '../modules.js';

const is = loadCompiler();

export const isRequireCall = (node: ts.Node): node is ts.CallExpression =>
  is.isCallExpression(node) &&
  is.isIdentifier(node.expression) &&
  node.expression.text === 'require';

/** The name in `import('a')` or `require('a')`. */
export function loadedName(node: ts.Node): ts.StringLiteralLike | undefined {
  if (!is.isCallExpression(node)) return undefined;
  const [name] = node.arguments;
  const loads = node.expression.kind === is.SyntaxKind.ImportKeyword || isRequireCall(node);
  return loads && name && is.isStringLiteralLike(name) ? name : undefined;
}

export function isSpecifier(node: ts.Node): node is ts.StringLiteralLike {
  const { parent } = node;
  const isInner = is.isExternalModuleReference(parent) || is.isLiteralTypeNode(parent);
  return (loadedName(parent) ?? declaredName(isInner ? parent.parent : parent)) === node;
}

/** The name of the module that an import, a re-export or a required variable takes from. */
export function specifierOf(alias: ts.Node): ts.StringLiteralLike | undefined {
  const holder = is.findAncestor(
    alias,
    (one) => is.isVariableDeclaration(one) || is.isJSDocImportTag(one) || is.isStatement(one),
  );
  if (!holder || !is.isVariableDeclaration(holder)) return holder && declaredName(holder);
  let value = holder.initializer;
  while (value && (is.isPropertyAccessExpression(value) || is.isElementAccessExpression(value)))
    value = value.expression;
  return value && loadedName(value);
}
