import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { findDeclaration } from './scopes.js';
import { hasModifier, nodesAround, offsetsOf } from './walk.js';

const is = loadCompiler();

function isReference(node: ts.Identifier): boolean {
  const { parent } = node;
  if (is.isShorthandPropertyAssignment(parent)) return true;
  if (is.isExportSpecifier(parent)) {
    return !parent.parent.parent.moduleSpecifier && (parent.propertyName ?? parent.name) === node;
  }
  // A tag in lower case is a string.
  if ('tagName' in parent && parent.tagName === node) return !/^[a-z]/.test(node.text);
  if (is.isQualifiedName(parent)) return parent.left === node;
  const { name, propertyName, label, qualifier } = parent as unknown as Record<string, unknown>;
  return name !== node && propertyName !== node && label !== node && qualifier !== node;
}

/** The `Alias` of `import Alias = node.Member`, unless it is exported. */
function aliasMadeOf(node: ts.Node): string | undefined {
  const { parent } = node;
  if (is.isQualifiedName(parent)) return aliasMadeOf(parent);
  return is.isImportEqualsDeclaration(parent) && !hasModifier(parent, is.SyntaxKind.ExportKeyword)
    ? parent.name.text
    : undefined;
}

/** How a file uses a name that it imports. `open`: it does not, or it only exports it again. */
export function useOf(
  source: ts.SourceFile,
  name: string,
  seen: readonly string[] = [],
): 'value' | 'type' | 'open' {
  let asType = false;
  let isPassedOn = false;
  for (const [node, { isType }] of nodesAround(source, offsetsOf(source, [name]))) {
    if (!is.isIdentifier(node) || node.text !== name || !isReference(node)) continue;
    const namesType = isType && !is.findAncestor(node, is.isTypeQueryNode);
    if (findDeclaration(node, namesType ? 'isType' : 'isValue')) continue;
    const alias = aliasMadeOf(node);
    const isTypeAlias =
      alias !== undefined &&
      !seen.includes(alias) &&
      useOf(source, alias, [...seen, alias]) === 'type';
    if (isType || isTypeAlias) asType = true;
    else if (is.isExportSpecifier(node.parent) || is.isExportAssignment(node.parent))
      isPassedOn = true;
    else return 'value';
  }
  return asType && !isPassedOn ? 'type' : 'open';
}

/** JSX calls a function without showing its name, unless the compiler imports one itself. */
export function isJsxFactory(
  source: ts.SourceFile,
  name: string,
  options: ts.CompilerOptions,
): boolean {
  const { jsx, jsxFactory = 'React', jsxFragmentFactory } = options;
  const isAutomatic = jsx === is.JsxEmit.ReactJSX || jsx === is.JsxEmit.ReactJSXDev;
  const pragmas = [
    ...source.text.slice(0, source.getStart(source)).matchAll(/@jsx(?:Frag)?\s+(\S+)/gi),
  ].map((match) => match[1]);
  const factories = [...pragmas, ...(isAutomatic ? [] : [jsxFactory, jsxFragmentFactory])];
  if (!factories.some((factory) => factory?.split('.')[0] === name)) return false;
  const nodes = [...nodesAround(source, offsetsOf(source, ['<']))];
  return nodes.some(([node]) => is.isJsxOpeningLikeElement(node) || is.isJsxFragment(node));
}
