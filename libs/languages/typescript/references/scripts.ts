// Scripts share one scope. Where two give one name a value, the checker takes the first for both,
// so each is read as a module instead.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { moduleDetector, scriptGlobals } from '../undeclared.js';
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

export function clashingScripts(
  sources: readonly ts.SourceFile[],
  checker: ts.TypeChecker,
): Set<ts.SourceFile> {
  const clashing = new Set<ts.SourceFile>();
  for (const source of sources.filter(({ isDeclarationFile }) => !isDeclarationFile)) {
    for (const { name, declarations } of scriptGlobals(source)) {
      const own = declarations?.find(givesValue);
      if (!own) continue;
      const all = checker.resolveName(name, undefined, is.SymbolFlags.Value, false)?.declarations;
      const first = all?.find(givesValue)?.getSourceFile();
      if (first === source && all!.includes(own)) continue;
      clashing.add(source);
      if (first) clashing.add(first);
    }
  }
  return clashing;
}

export function asModule({ fileName, text, impliedNodeFormat }: ts.SourceFile): ts.SourceFile {
  const source = is.createSourceFile(fileName, text, {
    languageVersion: is.ScriptTarget.Latest,
    jsDocParsingMode: is.JSDocParsingMode.ParseForTypeInfo,
    impliedNodeFormat,
    setExternalModuleIndicator: moduleDetector({ moduleDetection: is.ModuleDetectionKind.Force }),
  });
  walk(source, () => {});
  return source;
}
