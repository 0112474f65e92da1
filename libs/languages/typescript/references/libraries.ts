// The compiler's own `lib` files. Each is parsed once for all programs and all fixtures.
import { posix } from 'node:path';
import type ts from 'typescript';
import { remember } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';

const is = loadCompiler();

export const LIBRARY_FOLDER = posix.dirname(is.getDefaultLibFilePath({}).replaceAll('\\', '/'));

const libraries = new Map<string, ts.SourceFile | undefined>();

export function libraryAt(path: string): ts.SourceFile | undefined {
  if (posix.dirname(path) !== LIBRARY_FOLDER) return undefined;
  return remember(libraries, path, () => {
    const text = is.sys.readFile(path);
    const options = {
      languageVersion: is.ScriptTarget.Latest,
      jsDocParsingMode: is.JSDocParsingMode.ParseNone,
    };
    return text === undefined ? undefined : is.createSourceFile(path, text, options);
  });
}

export const isLibrary = (source: ts.SourceFile): boolean =>
  libraries.get(source.fileName) === source;
