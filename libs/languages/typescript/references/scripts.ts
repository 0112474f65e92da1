// Scripts share one scope. Where two give one name a value, the checker takes the first for both,
// so each is read as a module instead, and only its other names stay global.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { moduleDetector, scriptGlobals, shareGlobals } from '../undeclared.js';
import { walk } from '../walk.js';

const is = loadCompiler();

function givesValue(node: ts.Declaration): boolean {
  if (node.getSourceFile().isDeclarationFile) return false;
  if (is.getCombinedModifierFlags(node) & is.ModifierFlags.Ambient) return false;
  return (
    is.isVariableDeclaration(node) ||
    is.isBindingElement(node) ||
    is.isFunctionDeclaration(node) ||
    is.isClassDeclaration(node)
  );
}

export interface Clashes {
  scripts: Set<ts.SourceFile>;
  names: Set<string>;
}

export function findClashes(sources: readonly ts.SourceFile[], checker: ts.TypeChecker): Clashes {
  const scripts = new Set<ts.SourceFile>();
  const names = new Set<string>();
  for (const source of sources.filter(({ isDeclarationFile }) => !isDeclarationFile)) {
    for (const { name, declarations } of scriptGlobals(source)) {
      const own = declarations?.find(givesValue);
      if (!own) continue;
      const all = checker.resolveName(name, undefined, is.SymbolFlags.Value, false)?.declarations;
      const first = all?.find(givesValue)?.getSourceFile();
      if (first === source && all!.includes(own)) continue;
      names.add(name);
      scripts.add(source);
      if (first) scripts.add(first);
    }
  }
  return { scripts, names };
}

export function asModule(
  { fileName, text, impliedNodeFormat }: ts.SourceFile,
  options: ts.CompilerOptions,
  clashing: ReadonlySet<string>,
): ts.SourceFile {
  const source = is.createSourceFile(fileName, text, {
    languageVersion: is.ScriptTarget.Latest,
    jsDocParsingMode: is.JSDocParsingMode.ParseForTypeInfo,
    impliedNodeFormat,
    setExternalModuleIndicator: moduleDetector({ moduleDetection: is.ModuleDetectionKind.Force }),
  });
  walk(source, () => {});
  shareGlobals(source, options, ({ name }) => !clashing.has(name));
  return source;
}
