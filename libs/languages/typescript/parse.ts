import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

export type Parsed = { source: ts.SourceFile } | { line: number; message: string };

export const lineAt = (source: ts.SourceFile, offset: number): number =>
  source.getLineAndCharacterOfPosition(offset).line + 1;

// Octal numbers and escapes, as in "\033[0m". The compiler reads them, and then objects.
const STRICT_MODE_ONLY = new Set([1121, 1487, 1488, 1489]);

let program: ts.Program | undefined;

/** Only a program gives out syntax errors. An empty one can be asked about any file. */
function syntaxErrors(source: ts.SourceFile): readonly ts.DiagnosticWithLocation[] {
  const options = { noLib: true, types: [], allowJs: true, experimentalDecorators: true };
  program ??= loadCompiler().createProgram([], options);
  return program.getSyntacticDiagnostics(source);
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
    const isSloppy = /\.(c?js|jsx)$/.test(path) && !isExternalModule(source);
    const first = syntaxErrors(source).find(
      ({ code }) => !(isSloppy && STRICT_MODE_ONLY.has(code)),
    );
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
