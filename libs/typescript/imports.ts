import type ts from 'typescript';
import type { Provenance, Site } from '../graph/index.js';
import { loadCompiler } from './compiler.js';
import { isJavaScript } from './extensions.js';
import { Usage } from './usage.js';
import { walk, type Place } from './walk.js';

const is = loadCompiler();
const { SyntaxKind, ModuleKind, JsxEmit } = is;

export interface Import extends Site {
  /** `undefined` if the name is computed. */
  specifier: string | undefined;
  mode: ts.ResolutionMode;
}

type Declaration = ts.ImportDeclaration | ts.ImportEqualsDeclaration;

/** The names that a declaration binds, leaving out those marked `type`. */
function bindingsOf(node: Declaration): { names: ts.Identifier[]; isEmpty: boolean } {
  if (is.isImportEqualsDeclaration(node))
    return { names: node.isTypeOnly ? [] : [node.name], isEmpty: false };
  const { name, namedBindings, phaseModifier } = node.importClause ?? {};
  if (phaseModifier === SyntaxKind.TypeKeyword) return { names: [], isEmpty: false };
  const named = !namedBindings
    ? []
    : is.isNamedImports(namedBindings)
      ? namedBindings.elements
      : [namedBindings];
  const values = named
    .filter((one) => !('isTypeOnly' in one && one.isTypeOnly))
    .map((one) => one.name);
  return { names: name ? [name, ...values] : values, isEmpty: !name && named.length === 0 };
}

function isTypeExport({ isTypeOnly, exportClause }: ts.ExportDeclaration): boolean {
  const elements = exportClause && is.isNamedExports(exportClause) ? exportClause.elements : [];
  return isTypeOnly || (elements.length > 0 && elements.every((element) => element.isTypeOnly));
}

const isDeclaration = (node: ts.Node): node is Declaration =>
  is.isImportDeclaration(node) || is.isImportEqualsDeclaration(node);

function specifierOf(node: ts.Node): ts.Node | undefined {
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
  const callee = node.expression;
  const isImport =
    callee.kind === SyntaxKind.ImportKeyword ||
    (is.isMetaProperty(callee) && callee.name.text === 'defer');
  return isImport || (is.isIdentifier(callee) && callee.text === 'require')
    ? node.arguments[0]
    : undefined;
}

function unwrap(node: ts.Node): ts.Node {
  const isWrapped =
    is.isParenthesizedExpression(node) ||
    is.isAssertionExpression(node) ||
    is.isSatisfiesExpression(node);
  return isWrapped ? unwrap(node.expression) : node;
}

/** The name that JSX calls without showing it. */
function jsxFactoryOf({ jsx, jsxFactory = 'React' }: ts.CompilerOptions): string | undefined {
  return jsx === JsxEmit.ReactJSX || jsx === JsxEmit.ReactJSXDev
    ? undefined
    : jsxFactory.split('.')[0];
}

/** Every import of a file but its `/// <reference>` lines. */
export function readImports(
  source: ts.SourceFile,
  options: ts.CompilerOptions,
  checker: () => ts.TypeChecker,
): Import[] {
  // JavaScript has no types to erase, so each of its imports runs.
  const erases = !isJavaScript(source.fileName);
  const declared = erases
    ? source.statements.filter(isDeclaration).flatMap((one) => bindingsOf(one).names)
    : [];
  const usage = new Usage(['require', ...declared.map(({ text }) => text)], checker);
  const found: { node: ts.Node; name: ts.Node; place: Place }[] = [];
  let hiddenFactory: string | undefined;
  walk(source, (node, place) => {
    if (is.isIdentifier(node)) return usage.see(node, place);
    if (is.isJsxOpeningLikeElement(node) || is.isJsxFragment(node))
      hiddenFactory = jsxFactoryOf(options);
    const name = specifierOf(node);
    if (name) found.push({ node, name, place });
  });

  function isTypeImport(node: Declaration): boolean {
    const { names, isEmpty } = bindingsOf(node);
    const isExported = node.modifiers?.some(({ kind }) => kind === SyntaxKind.ExportKeyword);
    const isErased = (name: ts.Identifier): boolean =>
      erases && !isExported && name.text !== hiddenFactory && usage.isOnlyAType(name);
    return !isEmpty && names.every(isErased);
  }

  function provenanceOf(node: ts.Node, { isType, isDeferred }: Place): Provenance {
    if (isType || is.isImportTypeNode(node)) return 'type-hint';
    if (is.isExportDeclaration(node)) return isTypeExport(node) ? 'type-hint' : 'module-import';
    if (is.isCallExpression(node))
      return isDeferred || !is.isIdentifier(node.expression) ? 'runtime-import' : 'module-import';
    if (isDeclaration(node) && isTypeImport(node)) return 'type-hint';
    const isLazy =
      is.isImportDeclaration(node) && node.importClause?.phaseModifier === SyntaxKind.DeferKeyword;
    return isLazy ? 'runtime-import' : 'module-import';
  }

  return found.flatMap(({ node, name, place }): Import[] => {
    const callee =
      is.isCallExpression(node) && is.isIdentifier(node.expression) ? node.expression : undefined;
    if (callee && !usage.isNodesRequire(callee)) return [];
    const literal = unwrap(name);
    const callMode = callee ? ModuleKind.CommonJS : ModuleKind.ESNext;
    return [
      {
        specifier: is.isStringLiteralLike(literal) ? literal.text : undefined,
        mode: is.isStringLiteralLike(name)
          ? is.getModeForUsageLocation(source, name, options)
          : callMode,
        line: source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1,
        container: place.container,
        provenance: provenanceOf(node, place),
      },
    ];
  });
}
