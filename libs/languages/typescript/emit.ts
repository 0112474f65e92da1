// Which imports are left once the compiler has emitted a file.
import type ts from 'typescript';
import { groupBy, InputError, messageOf } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import type { Module } from './modules.js';
import type { Planned } from './programs.js';
import {
  isErasable,
  isIntrinsicTag,
  isOutOfScope,
  namesBound,
  type Erasable,
} from './statements.js';
import { isTypeOnlyAlias, markingOnly } from './undeclared.js';
import { walk } from './walk.js';

const is = loadCompiler();
const { SymbolFlags, factory, isIdentifier, isPropertyAccessExpression, isQualifiedName } = is;

/**
 * Leaves out the names that are no import's, or whose import is known to be used. For each `a.b`
 * the checker would work out the type of `a`, which takes longer than all the rest. It would also
 * take `<div>` for a use of `div`.
 */
function mayUseImport({ nodes }: Module): Parameters<typeof markingOnly>[1] {
  const open = groupBy(nodes.filter(isErasable).flatMap(namesBound), ({ text }) => text);
  return (node, isNoted) => {
    const first = isPropertyAccessExpression(node) ? node.expression : node;
    if (!isIdentifier(first)) return !isQualifiedName(node);
    if (open.get(first.text)?.every(({ parent }) => isNoted(parent))) open.delete(first.text);
    return open.has(first.text) && !isIntrinsicTag(first);
  };
}

/** The statements of the emitted file. With `keeps`, the others are not worked on. */
function emitted(
  program: ts.Program,
  module: Module,
  keeps: (statement: ts.Statement) => boolean = () => true,
): readonly ts.Statement[] {
  const { source } = module;
  let statements: readonly ts.Statement[] | undefined;
  const transformers: ts.CustomTransformers = {
    before: [() => (file) => factory.updateSourceFile(file, file.statements.filter(keeps))],
    after: [
      () => (file) => {
        statements = file.statements;
        return factory.updateSourceFile(file, []);
      },
    ],
  };
  try {
    markingOnly(program.getTypeChecker(), mayUseImport(module), () =>
      program.emit(source, undefined, undefined, false, transformers),
    );
    // The checker puts off some work on this file, which would otherwise fall to the next one.
    program.getGlobalDiagnostics();
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    throw new InputError(
      `${module.file}: the compiler fails on it (${messageOf(cause)}). Mend what "tsc" says of it, or add it to "exclude".`,
      { cause },
    );
  }
  if (!statements) throw new Error(`The compiler did not emit ${source.fileName}.`);
  return statements;
}

/** The modules that the emit imports though the source does not, as it does for JSX. */
export function addedImports(program: ts.Program, module: Module): string[] {
  return emitted(program, module)
    .filter((statement) => !is.getParseTreeNode(statement))
    .flatMap((statement) => {
      const made = is.isVariableStatement(statement)
        ? statement.declarationList.declarations[0]?.initializer
        : undefined;
      const required = made && is.isCallExpression(made) ? made.arguments[0] : undefined;
      const name = is.isImportDeclaration(statement) ? statement.moduleSpecifier : required;
      return name && is.isStringLiteral(name) ? [name.text] : [];
    });
}

/** The symbol that a name stands for by itself. A member's name is never an import's. */
function symbolUsed(checker: ts.TypeChecker, name: ts.Identifier): ts.Symbol | undefined {
  const { parent } = name;
  const anyMeaning = (place: ts.Node): ts.Symbol | undefined =>
    checker.resolveName(name.text, place, SymbolFlags.All, true);
  if (is.isExportSpecifier(parent) && !parent.parent.parent.moduleSpecifier) {
    if ((parent.propertyName ?? parent.name) !== name) return undefined;
    return anyMeaning(parent.parent);
  }
  if (is.isShorthandPropertyAssignment(parent))
    return checker.getShorthandAssignmentValueSymbol(parent);
  if ((parent as ts.NamedDeclaration).name === name || isOutOfScope(name)) return undefined;
  const symbol = checker.getSymbolAtLocation(name);
  // A value that stands where a type must is an error, but it is not unused.
  return symbol?.declarations?.length ? symbol : anyMeaning(name);
}

/** What cannot be followed to its end is taken for a value, as the emit takes it. */
function isValue(checker: ts.TypeChecker, alias: ts.Symbol): boolean {
  if (isTypeOnlyAlias(checker, alias)) return false;
  const target = checker.getAliasedSymbol(alias);
  return (
    checker.isUnknownSymbol(target) ||
    (target.flags & (SymbolFlags.Value | SymbolFlags.Alias)) !== 0
  );
}

/** The erased imports that bring a value which the file never names, or which its markup does. */
function withUnusedValue(
  program: ts.Program,
  module: Module,
  erased: readonly Erasable[],
): Erasable[] {
  const checker = program.getTypeChecker();
  const unused = new Map<ts.Symbol | undefined, Erasable>();
  for (const node of erased) {
    for (const name of namesBound(node)) {
      if (is.isTypeOnlyImportDeclaration(name.parent)) continue;
      const alias = checker.getSymbolAtLocation(name);
      if (alias && alias.flags & SymbolFlags.Alias && isValue(checker, alias))
        unused.set(alias, node);
    }
  }
  const sought = new Set([...unused.keys()].map((alias) => alias!.name));
  for (const name of module.component?.uses ?? []) sought.delete(name);
  if (sought.size > 0)
    walk(module.source, (node) => {
      if (isIdentifier(node) && sought.has(node.text)) unused.delete(symbolUsed(checker, node));
    });
  return [...unused.values()];
}

/** The statements of a TypeScript file that count as loading their module. */
export function loadingStatements(planned: Planned, module: Module): Set<ts.Node> {
  const { source } = module;
  return planned.following(module, (program) => {
    const kept = new Set(
      emitted(program, module, isErasable).map((one) => is.getOriginalNode(one)),
    );
    const erased = source.statements.filter(isErasable).filter((one) => !kept.has(one));
    return new Set([...kept, ...withUnusedValue(program, module, erased)]);
  });
}
