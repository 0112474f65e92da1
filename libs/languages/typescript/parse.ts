import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

export type Parsed = { source: ts.SourceFile } | { line: number; message: string };

const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;
const OPENING = 2000;

/** Most imports are in a file's opening, and the compiler would find every line to its end. */
export const lineAt = (source: ts.SourceFile, offset: number): number =>
  offset < OPENING && source.text[offset] !== '\n'
    ? source.text.slice(0, offset).split(LINE_BREAK).length
    : source.getLineAndCharacterOfPosition(offset).line + 1;

// Octal numbers and escapes, as in "\033[0m". The compiler reads them, and then objects.
const STRICT_MODE_ONLY = new Set([1121, 1487, 1488, 1489]);

let program: ts.Program | undefined;

/** Only a program gives out syntax errors. An empty one can be asked about any file. */
function syntaxErrors(source: ts.SourceFile): readonly ts.DiagnosticWithLocation[] {
  const options = { noLib: true, types: [], allowJs: true, experimentalDecorators: true };
  program ??= loadCompiler().createProgram([], options);
  return program.getSyntacticDiagnostics(source);
}

/** A script with no `import` or `export`. The options can make a module of it all the same. */
function isSloppy({ fileName, text, languageVersion }: ts.SourceFile): boolean {
  const { createSourceFile, isExternalModule } = loadCompiler();
  return (
    /\.(c?js|jsx)$/.test(fileName) &&
    !isExternalModule(createSourceFile(fileName, text, languageVersion))
  );
}

export function parseFile(
  path: string,
  text: string,
  format: Pick<ts.CreateSourceFileOptions, 'impliedNodeFormat' | 'setExternalModuleIndicator'> = {},
): Parsed {
  const { createSourceFile, flattenDiagnosticMessageText, JSDocParsingMode, ScriptTarget } =
    loadCompiler();
  try {
    const jsDocParsingMode = JSDocParsingMode.ParseForTypeInfo;
    const source = createSourceFile(path, text, {
      languageVersion: ScriptTarget.Latest,
      ...format,
      jsDocParsingMode,
    });
    const errors = syntaxErrors(source);
    const isExcused = errors.length > 0 && isSloppy(source);
    const first = errors.find(({ code }) => !(isExcused && STRICT_MODE_ONLY.has(code)));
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
