// What a file exports, as far as its syntax leaves no doubt.
import type ts from 'typescript';
import { groupBy } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { isJavaScript } from '../extensions.js';
import { declaredName, type Module } from '../modules.js';
import { isErasable, namesBound, nameTaken } from '../statements.js';
import { hasModuleSyntax, namespaceFlags } from '../undeclared.js';
import type { Export, Exports, Passed, RequestOf } from './facts.js';

const is = loadCompiler();
const { SymbolFlags, SyntaxKind, ModifierFlags } = is;

/** The flags that the binder gives to a declaration, and those that it will not merge it with. */
type Declared = readonly [flags: ts.SymbolFlags, excludes: ts.SymbolFlags];

/** The flags of whatever has come through `import type` or `export type`. */
export const TYPE_ONLY = SymbolFlags.Alias;

const VARIABLE: Declared = [SymbolFlags.BlockScopedVariable, SymbolFlags.Value];
const EXPRESSION: Declared = [SymbolFlags.Property, SymbolFlags.All];
const DECLARED = new Map<ts.SyntaxKind, Declared>([
  [SyntaxKind.FunctionDeclaration, [SymbolFlags.Function, SymbolFlags.FunctionExcludes]],
  [SyntaxKind.ClassDeclaration, [SymbolFlags.Class, SymbolFlags.ClassExcludes]],
  [SyntaxKind.InterfaceDeclaration, [SymbolFlags.Interface, SymbolFlags.InterfaceExcludes]],
  [SyntaxKind.TypeAliasDeclaration, [SymbolFlags.TypeAlias, SymbolFlags.TypeAliasExcludes]],
]);

interface Entry {
  name: string;
  what: Declared | Passed | null;
  /** The name that a modifier exports it by. */
  as?: string;
}

export const isConstEnum = (node: ts.Node): node is ts.EnumDeclaration =>
  is.isEnumDeclaration(node) && (is.getCombinedModifierFlags(node) & ModifierFlags.Const) !== 0;

function declaredBy(node: ts.Node): Declared | null {
  if (isConstEnum(node)) return [SymbolFlags.ConstEnum, SymbolFlags.ConstEnumExcludes];
  if (is.isEnumDeclaration(node)) return [SymbolFlags.RegularEnum, SymbolFlags.RegularEnumExcludes];
  if (!is.isModuleDeclaration(node)) return DECLARED.get(node.kind) ?? null;
  const flags = namespaceFlags(node);
  if (flags === undefined) return null;
  return [flags, flags & SymbolFlags.Value ? SymbolFlags.ValueModuleExcludes : SymbolFlags.None];
}

const namesIn = ({ name }: ts.VariableDeclaration | ts.BindingElement): string[] =>
  is.isIdentifier(name)
    ? [name.text]
    : name.elements.flatMap((one) => (is.isBindingElement(one) ? namesIn(one) : []));

export function namesDeclared(statement: ts.Statement): string[] {
  if (is.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(namesIn);
  const { name } = statement as ts.DeclarationStatement;
  return name && is.isIdentifier(name) && !is.isNamespaceExportDeclaration(statement)
    ? [name.text]
    : [];
}

/** What several declarations of one name come to. */
function merge(entries: readonly Entry[]): Export {
  let all = SymbolFlags.None;
  for (const { what } of entries) {
    if (what === null || 'from' in what) return entries.length === 1 ? what : null;
    if (all & what[1]) return null;
    all |= what[0];
  }
  return all || null;
}

/** The names in the file's own scope, and what is exported by a modifier. */
function declarationsIn(source: ts.SourceFile, requestOf: RequestOf): [Entry[], Entry[]] {
  const [own, exported]: [Entry[], Entry[]] = [[], []];
  // In JavaScript, a variable that holds a `require` is an import.
  const mayRequire = isJavaScript(source.fileName) && /require|\\u/.test(source.text);
  for (const statement of source.statements) {
    const modifiers = is.getCombinedModifierFlags(statement as ts.DeclarationStatement);
    const isExported = (modifiers & ModifierFlags.Export) !== 0;
    if (isErasable(statement)) {
      const specifier = is.isImportDeclaration(statement) ? declaredName(statement) : undefined;
      for (const { text: name, parent } of namesBound(statement)) {
        const isTypeOnly = is.isTypeOnlyImportDeclaration(parent);
        const what = specifier
          ? { from: requestOf(specifier), takes: nameTaken(parent), isTypeOnly }
          : null;
        own.push({ name, what });
        if (isExported) exported.push({ name, what: null });
      }
      continue;
    }
    const isVariable = is.isVariableStatement(statement);
    const variable = mayRequire && !isExported ? null : VARIABLE;
    const what = isVariable ? variable : declaredBy(statement);
    const isDefault = (modifiers & ModifierFlags.Default) !== 0;
    const entries = namesDeclared(statement).map((name) => ({
      name,
      what,
      as: isDefault ? 'default' : isExported ? name : undefined,
    }));
    for (const entry of entries) own.push(entry);
    if (isDefault) exported.push({ name: 'default', what });
    else if (isExported) for (const entry of entries) exported.push(entry);
  }
  return [own, exported];
}

/** A `var` in a block belongs to the whole file. */
const mayHoist = (statement: ts.Statement): boolean =>
  namesDeclared(statement).length === 0 &&
  !is.isExpressionStatement(statement) &&
  /\bvar\b/.test(statement.getText());

const itemsOf = ({
  exportClause: clause,
}: ts.ExportDeclaration): readonly (ts.ExportSpecifier | ts.NamespaceExport)[] =>
  !clause ? [] : is.isNamedExports(clause) ? clause.elements : [clause];

export function readExports({ source }: Module, requestOf: RequestOf): Exports | undefined {
  const { statements, isDeclarationFile, fileName } = source;
  const isAssigned = statements.some((one) => is.isExportAssignment(one) && one.isExportEquals);
  if (isAssigned || !hasModuleSyntax(source)) return undefined;
  const [own, exported] = declarationsIn(source, requestOf);
  const scope = groupBy(own, ({ name }) => name);
  const isMixed = (name: string): boolean => new Set(scope.get(name)?.map(({ as }) => as)).size > 1;
  const listed = new Set(
    statements
      .filter(is.isExportDeclaration)
      .flatMap(itemsOf)
      .map(({ name }) => name.text),
  );
  let hoists: boolean | undefined;
  /** Those that pass on a name of the file's own. They merge with nothing. */
  const aliases = new Set<string>();

  function passOn(name: string, local: string, isTypeOnly: boolean): void {
    const entries = scope.get(local) ?? [];
    // The checker finds what is exported among the exports, where an alias may have its name.
    const as = entries[0]?.as;
    const isHidden = as === 'default' || (as !== undefined && listed.has(as));
    const isSure = !isHidden && !isMixed(local) && !(hoists ??= statements.some(mayHoist));
    const found = isSure ? merge(entries) : null;
    const what: Entry['what'] =
      typeof found === 'number'
        ? [isTypeOnly ? TYPE_ONLY : found, SymbolFlags.All]
        : found && { ...found, isTypeOnly: isTypeOnly || found.isTypeOnly };
    exported.push({ name, what });
    aliases.add(name);
  }

  const stars: Passed[] = [];
  for (const statement of statements) {
    if (is.isExportAssignment(statement)) {
      const { expression } = statement;
      if (is.isIdentifier(expression)) passOn('default', expression.text, false);
      else {
        const mayBeAlias = is.isPropertyAccessExpression(expression);
        exported.push({ name: 'default', what: mayBeAlias ? null : EXPRESSION });
      }
    }
    if (!is.isExportDeclaration(statement)) continue;
    const { exportClause: clause, moduleSpecifier, isTypeOnly } = statement;
    const specifier = declaredName(statement);
    if (moduleSpecifier && !specifier) return undefined;
    const from = specifier && requestOf(specifier);
    if (!clause && from) stars.push({ from, isTypeOnly });
    for (const one of itemsOf(statement)) {
      const [name, takes] = [one.name.text, nameTaken(one)];
      const saysType = is.isTypeOnlyExportDeclaration(one);
      if (from) exported.push({ name, what: { from, takes, isTypeOnly: saysType } });
      else if (is.isExportSpecifier(one) && is.isIdentifier(one.propertyName ?? one.name))
        passOn(name, takes!, saysType);
      else exported.push({ name, what: null });
    }
  }
  const named = [...groupBy(exported, ({ name }) => name)].map(
    ([name, entries]): [string, Export] => {
      // A declaration file may export what it does not say that it exports.
      const isSure = !(isDeclarationFile && isMixed(name));
      return [name, isSure && !(aliases.has(name) && entries.length > 1) ? merge(entries) : null];
    },
  );
  return { named, stars, isOpen: isDeclarationFile || isJavaScript(fileName) };
}
