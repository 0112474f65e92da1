import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { isJavaScript } from './extensions.js';

export type Parsed = { source: ts.SourceFile } | { line: number; message: string };

export const lineAt = (source: ts.SourceFile, offset: number): number =>
  source.getLineAndCharacterOfPosition(offset).line + 1;

// Octal numbers and escapes, as in "\033[0m". The compiler reads them, and then objects.
const STRICT_MODE_ONLY = new Set([1121, 1487, 1488, 1489]);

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
  const {
    createSourceFile,
    flattenDiagnosticMessageText,
    isExternalModule,
    JSDocParsingMode,
    ScriptTarget,
  } = loadCompiler();
  try {
    const jsDocParsingMode = JSDocParsingMode.ParseForTypeInfo;
    const source = createSourceFile(path, text, {
      languageVersion: ScriptTarget.Latest,
      impliedNodeFormat,
      jsDocParsingMode,
    });
    // Only JavaScript has errors beyond the parser's own: the syntax that is TypeScript's alone.
    const { parseDiagnostics } = source as { parseDiagnostics?: ts.DiagnosticWithLocation[] };
    const errors =
      parseDiagnostics && !isJavaScript(path) ? parseDiagnostics : syntaxErrors(source);
    const isSloppy = /\.(c?js|jsx)$/.test(path) && !isExternalModule(source);
    const first = errors.find(({ code }) => !(isSloppy && STRICT_MODE_ONLY.has(code)));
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
