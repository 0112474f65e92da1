// Spares the checker what it does badly with re-exports: long chains, and names that a barrel lacks.
import type ts from 'typescript';
import { count, InputError, remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { isJavaScript } from './extensions.js';
import { declaredName, type Module, type Modules } from './modules.js';
import { withAliasesTo } from './undeclared.js';

const is = loadCompiler();
const { SymbolFlags } = is;

type Taker = ts.ImportClause | ts.ImportSpecifier | ts.ExportSpecifier;

/** The parts of a statement that each take one export of a module. */
function takersIn(statement: ts.Statement): readonly Taker[] {
  if (is.isExportDeclaration(statement)) {
    const { exportClause: list } = statement;
    return list && is.isNamedExports(list) ? list.elements : [];
  }
  const clause = is.isImportDeclaration(statement) ? statement.importClause : undefined;
  const list = clause?.namedBindings;
  return [
    ...(clause?.name ? [clause] : []),
    ...(list && is.isNamedImports(list) ? list.elements : []),
  ];
}

/** It says no where the checker may make up the export, as for CommonJS. */
function lacks(checker: ts.TypeChecker, module: ts.Symbol, taker: Taker): boolean {
  const { valueDeclaration: source, exports } = module;
  if (!source || !is.isSourceFile(source) || exports?.has(is.InternalSymbolName.ExportEquals))
    return false;
  const name = is.isImportClause(taker) ? 'default' : (taker.propertyName ?? taker.name).text;
  if (name === 'default' && (source.isDeclarationFile || isJavaScript(source.fileName)))
    return false;
  // Under Node's rules, the default of a CommonJS file is the whole of it.
  if (name === 'default' && source.impliedNodeFormat !== undefined) return false;
  return !checker.tryGetMemberInModuleExports(name, module);
}

function missingIn(checker: ts.TypeChecker, source: ts.SourceFile): ts.Symbol[] {
  return source.statements.flatMap((statement) => {
    const takers = takersIn(statement).filter(
      (one) => !is.isTypeOnlyImportOrExportDeclaration(one),
    );
    const specifier = takers.length > 0 ? declaredName(statement) : undefined;
    const module = specifier && checker.getSymbolAtLocation(specifier);
    return takers
      .filter((taker) => module && lacks(checker, module, taker))
      .flatMap((taker) => checker.getSymbolAtLocation(taker.name!) ?? [])
      .filter(({ flags }) => flags === SymbolFlags.Alias);
  });
}

const unknowns = new WeakMap<ts.TypeChecker, ts.Symbol>();

/**
 * For each name that a module lacks, the checker compares all that it has, to word an error that
 * nobody reads. While `work` runs, it is told at once that such names of this file are unknown.
 */
export function withoutSuggestions<Result>(
  checker: ts.TypeChecker,
  source: ts.SourceFile,
  work: () => Result,
): Result {
  const missing = missingIn(checker, source);
  if (!missing[0]) return work();
  const unknown = unknowns.get(checker) ?? checker.getAliasedSymbol(missing[0]);
  if (!checker.isUnknownSymbol(unknown)) return work();
  unknowns.set(checker, unknown);
  return withAliasesTo(unknown, missing, work);
}

/** For a local name, as in `export { a }`, the checker's own step would go to the end of the chain. */
function nextAlias(checker: ts.TypeChecker, alias: ts.Symbol): ts.Symbol | undefined {
  const local = alias.declarations?.map(localNameOf).find(Boolean);
  if (!local) return checker.getImmediateAliasedSymbol(alias);
  return checker.resolveName(local.text, local.getSourceFile(), SymbolFlags.Alias, true);
}

function localNameOf(node: ts.Node): ts.ModuleExportName | undefined {
  if (is.isExportAssignment(node) && is.isIdentifier(node.expression)) return node.expression;
  const isLocal = is.isExportSpecifier(node) && !node.parent.parent.moduleSpecifier;
  return isLocal ? (node.propertyName ?? node.name) : undefined;
}

const followed = new WeakMap<ts.TypeChecker, Set<ts.Symbol>>();

/** Resolves a file's aliases from the far end of each chain, so that the checker needs no stack. */
export function resolveFromTheEnd(checker: ts.TypeChecker, source: ts.SourceFile): void {
  const seen = remember(followed, checker, () => new Set<ts.Symbol>());
  const names = source.statements.flatMap<Taker | ts.ImportEqualsDeclaration>((statement) =>
    is.isImportEqualsDeclaration(statement) ? [statement] : takersIn(statement),
  );
  for (const { name } of names) {
    const chain: ts.Symbol[] = [];
    let alias = checker.getSymbolAtLocation(name!);
    while (alias && alias.flags & SymbolFlags.Alias && !seen.has(alias)) {
      seen.add(alias);
      chain.push(alias);
      alias = nextAlias(checker, alias);
    }
    for (const step of chain.reverse()) checker.getAliasedSymbol(step);
  }
}

/** Those that a module passes on whole, by `export *` or `export =`. */
function passedOn({ source, declared }: Module): (string | undefined)[] {
  const isAssigned = source.statements.some((one) => is.isExportAssignment(one));
  return source.statements
    .filter((one) => (is.isExportDeclaration(one) ? !one.exportClause : isAssigned))
    .map(declaredName)
    .map((name) => name && declared.get(name)?.read);
}

/** Fewer files in a row than this are not what used up the stack. */
const LONG_CHAIN = 200;

/** The refusal for a file on which the checker ran out of stack, even from the end of each chain. */
export function tooDeep(module: Module, modules: Modules, cause: unknown): InputError {
  const starts = [...module.declared.values()].map(({ read }) => read);
  const chains = new Map(starts.map((file) => [file, { first: file, length: 1 }]));
  for (const [file, { first, length }] of chains) {
    const next = modules.imported(file);
    for (const other of next ? passedOn(next) : [])
      if (!chains.has(other)) chains.set(other, { first, length: length + 1 });
  }
  const longest = [...chains.values()].at(-1);
  const why =
    longest && longest.length >= LONG_CHAIN
      ? `It imports ${longest.first}, where ${count(longest.length, 'file')} in a row pass on the next one's exports. Shorten that chain`
      : 'Shorten the chain of re-exports or of types that it leads to';
  return new InputError(
    `${module.file}: the compiler runs out of stack on it. ${why}, or add the file to "exclude".`,
    { cause },
  );
}
