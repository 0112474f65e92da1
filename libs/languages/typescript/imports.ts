import type ts from 'typescript';
import type { Site } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { bindingsOf } from './exports.js';
import { isJavaScript } from './extensions.js';
import { lineAt } from './parse.js';
import type { ProvenanceName } from './provenances.js';
import { findRequires } from './require.js';
import { isJsxFactory, useOf } from './usage.js';
import { hasModifier, nodesAround, offsetsOf, type Place } from './walk.js';

const is = loadCompiler();
const { SyntaxKind, ModuleKind } = is;

export interface Import extends Site {
  /** `undefined` if the name is computed. */
  specifier: string | undefined;
  mode: ts.ResolutionMode;
  isRequired: boolean;
  /** It is a type hint, whatever `provenance` says, if the module exports all of these as types. */
  erasedIfTypes?: string[];
  /** The exports that it takes. `undefined` stands for all. */
  names?: (string | undefined)[];
}

const isImportCall = ({ expression: callee }: ts.CallExpression): boolean =>
  callee.kind === SyntaxKind.ImportKeyword ||
  (is.isMetaProperty(callee) && callee.name.text === 'defer');

function specifierOf(
  node: ts.Node,
  isRequire: (callee: ts.Expression) => boolean,
): ts.Node | undefined {
  if (is.isImportDeclaration(node) || is.isExportDeclaration(node) || is.isJSDocImportTag(node)) {
    return node.moduleSpecifier;
  }
  if (is.isImportEqualsDeclaration(node)) {
    return is.isExternalModuleReference(node.moduleReference)
      ? node.moduleReference.expression
      : undefined;
  }
  if (is.isImportTypeNode(node))
    return is.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined;
  if (!is.isCallExpression(node)) return undefined;
  return isImportCall(node) || isRequire(node.expression) ? node.arguments[0] : undefined;
}

function unwrap(node: ts.Node): ts.Node {
  const isWrapped =
    is.isParenthesizedExpression(node) ||
    is.isAssertionExpression(node) ||
    is.isSatisfiesExpression(node);
  return isWrapped ? unwrap(node.expression) : node;
}

function provenanceOf(node: ts.Node, { isType, isDeferred }: Place): ProvenanceName {
  if (isType || is.isImportTypeNode(node)) return 'type-hint';
  if (is.isCallExpression(node))
    return isDeferred || isImportCall(node) ? 'runtime-import' : 'module-import';
  if (is.isExportDeclaration(node)) {
    const { isTypeOnly, exportClause } = node;
    const names = exportClause && is.isNamedExports(exportClause) ? exportClause.elements : [];
    return isTypeOnly || (names.length > 0 && names.every((one) => one.isTypeOnly))
      ? 'type-hint'
      : 'module-import';
  }
  const phase = is.isImportDeclaration(node) ? node.importClause?.phaseModifier : undefined;
  if (phase === SyntaxKind.TypeKeyword) return 'type-hint';
  return phase === SyntaxKind.DeferKeyword ? 'runtime-import' : 'module-import';
}

/** The bindings whose use does not show what they are, or `undefined` if the import is needed. */
function openBindings(
  node: ts.Node,
  source: ts.SourceFile,
  options: ts.CompilerOptions,
): string[] | undefined {
  // JavaScript has no types to erase, so each of its imports runs.
  if (
    isJavaScript(source.fileName) ||
    !(is.isImportDeclaration(node) || is.isImportEqualsDeclaration(node))
  )
    return undefined;
  const bindings = bindingsOf(node);
  const open: string[] = [];
  for (const { local, name } of bindings.filter(({ isTypeOnly }) => !isTypeOnly)) {
    if (hasModifier(node, SyntaxKind.ExportKeyword) || isJsxFactory(source, local, options))
      return undefined;
    const use = useOf(source, local);
    if (use === 'type') continue;
    if (use === 'value' || name === undefined) return undefined;
    open.push(name);
  }
  return bindings.length > 0 ? open : undefined;
}

/** Every import of a file but its `/// <reference>` lines. */
export function readImports(source: ts.SourceFile, options: ts.CompilerOptions): Import[] {
  const { names, isRequire, isForeign } = findRequires(source);
  // Every form holds one of these words.
  const offsets = offsetsOf(source, ['import', 'from', ...names]);
  return [...nodesAround(source, offsets)].flatMap(([node, place]): Import[] => {
    const name = specifierOf(node, isRequire);
    if (!name) return [];
    const isRequired = is.isCallExpression(node) && !isImportCall(node);
    const literal = unwrap(name);
    const callMode = isRequired ? ModuleKind.CommonJS : ModuleKind.ESNext;
    // The walk passes over `"x"` in `import("x").T`, whose parents the compiler asks for.
    if (is.isImportTypeNode(node)) Object.assign(name, { parent: node.argument });
    return [
      {
        specifier:
          is.isStringLiteralLike(literal) && !(isRequired && isForeign(node.expression))
            ? literal.text
            : undefined,
        isRequired,
        mode:
          is.isStringLiteralLike(name) && !isRequired
            ? is.getModeForUsageLocation(source, name, options)
            : callMode,
        line: lineAt(source, node.getStart(source)),
        container: place.container,
        provenance: provenanceOf(node, place),
        erasedIfTypes: openBindings(node, source, options),
        names: is.isImportDeclaration(node) ? bindingsOf(node).map((one) => one.name) : undefined,
      },
    ];
  });
}
