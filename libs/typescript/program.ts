import type ts from 'typescript';
import type { SyntaxProblem } from '../runner/index.js';
import { loadCompiler } from './compiler.js';
import type { Resolver } from './resolver.js';
import type { Tree } from './tree.js';

export interface Parsed {
  /** The nodes that parsed. */
  files: Map<string, ts.SourceFile>;
  problems: SyntaxProblem[];
  /** Binding every file takes time, so this is asked only where syntax alone cannot tell. */
  checker: () => ts.TypeChecker;
}

export function parseFile(
  path: string,
  text: string,
  impliedNodeFormat?: ts.ResolutionMode,
): ts.SourceFile {
  const { createSourceFile, JSDocParsingMode, ScriptTarget } = loadCompiler();
  const jsDocParsingMode = JSDocParsingMode.ParseForTypeInfo;
  return createSourceFile(path, text, {
    languageVersion: ScriptTarget.Latest,
    impliedNodeFormat,
    jsDocParsingMode,
  });
}

function createProgram(
  tree: Tree,
  resolver: Resolver,
  files: ReadonlyMap<string, ts.SourceFile>,
): ts.Program {
  const compiler = loadCompiler();
  const fileAt = (path: string): ts.SourceFile | undefined => files.get(tree.relative(path) ?? '');
  const host: ts.CompilerHost = {
    getSourceFile: fileAt,
    fileExists: (path) => fileAt(path) !== undefined,
    readFile: () => undefined,
    writeFile: () => {},
    getDefaultLibFileName: () => 'lib.d.ts',
    getCurrentDirectory: () => tree.root,
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    resolveModuleNameLiterals: (literals, path, _redirect, _options, source) =>
      literals.map((literal) => {
        const file = tree.relative(path)!;
        const mode = compiler.getModeForUsageLocation(source, literal, resolver.optionsOf(file));
        const target = resolver.resolve(literal.text, file, mode);
        if (target === undefined || !files.has(target)) return { resolvedModule: undefined };
        const extension = /(\.d)?\.\w+$/.exec(target)![0];
        return { resolvedModule: { resolvedFileName: tree.absolute(target), extension } };
      }),
  };
  // Every node is a root already. Following imports would only deepen the stack.
  const options = {
    noResolve: true,
    noLib: true,
    types: [],
    allowJs: true,
    noEmit: true,
    experimentalDecorators: true,
  };
  const rootNames = [...files.values()].map(({ fileName }) => fileName);
  return compiler.createProgram({
    rootNames,
    host,
    options: { ...options, jsx: compiler.JsxEmit.Preserve },
  });
}

export function parseProgram(tree: Tree, resolver: Resolver, nodes: readonly string[]): Parsed {
  const files = new Map<string, ts.SourceFile>();
  const found = new Map<string, SyntaxProblem>();
  for (const file of nodes) {
    try {
      files.set(file, parseFile(tree.absolute(file), tree.read(file)!, resolver.formatOf(file)));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      found.set(file, { file, line: 1, message: 'too deeply nested' });
    }
  }
  const program = createProgram(tree, resolver, files);
  for (const [file, source] of files) {
    const [first] = program.getSyntacticDiagnostics(source);
    if (!first) continue;
    const message = loadCompiler().flattenDiagnosticMessageText(first.messageText, ' ');
    found.set(file, {
      file,
      line: source.getLineAndCharacterOfPosition(first.start).line + 1,
      message,
    });
  }
  return {
    files: new Map([...files].filter(([file]) => !found.has(file))),
    problems: nodes.flatMap((file) => found.get(file) ?? []),
    checker: () => program.getTypeChecker(),
  };
}
