import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { isJavaScript } from './extensions.js';
import { declaredName } from './modules.js';
import { forgetImports, listImports } from './undeclared.js';
import { walk } from './walk.js';

const is = loadCompiler();

/** With more of these words in a file, one walk of it is quicker than the compiler's way. */
const MOST_MENTIONS = 200;

const isCrowded = ({ text }: ts.SourceFile): boolean =>
  (text.match(/import|require/g)?.length ?? 0) > MOST_MENTIONS;

/** The names that the compiler looks for beyond a file's own statements. */
function namesWithin(source: ts.SourceFile): ts.StringLiteralLike[] {
  const isScript = isJavaScript(source.fileName);
  const loads = ({ expression: callee, arguments: given }: ts.CallExpression): boolean =>
    callee.kind === is.SyntaxKind.ImportKeyword ||
    (is.isMetaProperty(callee) && callee.name.text === 'defer') ||
    (isScript && given.length === 1 && is.isIdentifier(callee) && callee.text === 'require');
  const names: (ts.Node | undefined)[] = [];
  walk(source, (node) => {
    if (is.isCallExpression(node) && loads(node)) names.push(node.arguments[0]);
    else if (is.isImportTypeNode(node) || is.isJSDocImportTag(node)) names.push(declaredName(node));
  });
  return names
    .filter((name) => name !== undefined)
    .filter(is.isStringLiteralLike)
    .reverse();
}

/**
 * A program of these trees. An earlier one that shares a tree must emit and check no more.
 *
 * For each `import` or `require` in a file's text, the compiler would search the tree from its top,
 * which takes quadratic time. A file with many is given its list.
 */
export function createProgram(
  sources: readonly ts.SourceFile[],
  options: ts.CompilerOptions,
  host: ts.CompilerHost,
): ts.Program {
  sources.forEach(forgetImports);
  for (const source of sources.filter(isCrowded))
    listImports(source, options, host, namesWithin(source));
  return is.createProgram(
    sources.map(({ fileName }) => fileName),
    options,
    host,
  );
}
