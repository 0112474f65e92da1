import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { isJavaScript } from './extensions.js';

export type Parsed = { source: ts.SourceFile } | { line: number; message: string };

export const lineAt = (source: ts.SourceFile, offset: number): number =>
  source.getLineAndCharacterOfPosition(offset).line + 1;

/** A program of one file, which is how the compiler gives out syntax errors. */
function syntaxErrors(source: ts.SourceFile): readonly ts.DiagnosticWithLocation[] {
  const host: ts.CompilerHost = {
    getSourceFile: (path) => (path === source.fileName ? source : undefined),
    fileExists: () => false,
    readFile: () => undefined,
    writeFile: () => {},
    getDefaultLibFileName: () => 'lib.d.ts',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    resolveModuleNameLiterals: (literals) => literals.map(() => ({ resolvedModule: undefined })),
  };
  const options = {
    noResolve: true,
    noLib: true,
    types: [],
    allowJs: true,
    noEmit: true,
    experimentalDecorators: true,
  };
  return loadCompiler()
    .createProgram({ rootNames: [source.fileName], host, options })
    .getSyntacticDiagnostics(source);
}

export function parseFile(
  path: string,
  text: string,
  impliedNodeFormat?: ts.ResolutionMode,
): Parsed {
  const { createSourceFile, flattenDiagnosticMessageText, JSDocParsingMode, ScriptTarget } =
    loadCompiler();
  try {
    const jsDocParsingMode = JSDocParsingMode.ParseForTypeInfo;
    const source = createSourceFile(path, text, {
      languageVersion: ScriptTarget.Latest,
      impliedNodeFormat,
      jsDocParsingMode,
    });
    // Only JavaScript has errors beyond the parser's own: the syntax that is TypeScript's alone.
    const { parseDiagnostics } = source as { parseDiagnostics?: ts.DiagnosticWithLocation[] };
    const [first] =
      parseDiagnostics && !isJavaScript(path) ? parseDiagnostics : syntaxErrors(source);
    if (!first) return { source };
    return {
      line: lineAt(source, first.start),
      message: flattenDiagnosticMessageText(first.messageText, ' '),
    };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { line: 1, message: 'too deeply nested' };
  }
}
