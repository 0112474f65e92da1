import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { declaredBy } from './scopes.js';
import { hasModifier } from './walk.js';

const is = loadCompiler();
const { SyntaxKind } = is;

/** A name as another module exports it. */
export interface Borrowed {
  specifier: string;
  name: string;
}

type Meaning = 'type' | 'value' | Borrowed;

/** All that is kept of a file once it is read: which of its exports are only types. */
export interface Exports {
  named: Map<string, Meaning>;
  /** Where each re-export is from. One with no name is a whole module. */
  origins: Map<string, { specifier: string; name?: string }>;
  /** The specifiers of `export *`, and whether each is `export type *`. */
  stars: { specifier: string; isTypeOnly: boolean }[];
}

export interface Binding {
  local: string;
  /** The exported name that it stands for, or `undefined` for a whole module. */
  name?: string;
  isTypeOnly: boolean;
}

export function bindingsOf(node: ts.ImportDeclaration | ts.ImportEqualsDeclaration): Binding[] {
  if (is.isImportEqualsDeclaration(node))
    return [{ local: node.name.text, isTypeOnly: node.isTypeOnly }];
  const { name, namedBindings, phaseModifier } = node.importClause ?? {};
  const isTypeOnly = phaseModifier === SyntaxKind.TypeKeyword;
  const bindings: Binding[] = name ? [{ local: name.text, name: 'default', isTypeOnly }] : [];
  if (!namedBindings) return bindings;
  if (is.isNamespaceImport(namedBindings))
    return [...bindings, { local: namedBindings.name.text, isTypeOnly }];
  return bindings.concat(
    namedBindings.elements.map((one) => ({
      local: one.name.text,
      name: (one.propertyName ?? one.name).text,
      isTypeOnly: isTypeOnly || one.isTypeOnly,
    })),
  );
}

const textOf = (specifier: ts.Expression): string => (specifier as ts.StringLiteral).text;

/** A type and a value can share a name. The value is what counts. */
function record(names: Map<string, Meaning>, name: string, meaning: Meaning): void {
  if (meaning !== 'type' || !names.has(name)) names.set(name, meaning);
}

function readLocals({ statements }: ts.SourceFile): Map<string, Meaning> {
  const locals = new Map<string, Meaning>();
  for (const statement of statements) {
    for (const { name, isValue } of declaredBy(statement))
      record(locals, name, isValue ? 'value' : 'type');
    if (!is.isImportDeclaration(statement)) continue;
    const specifier = textOf(statement.moduleSpecifier);
    for (const { local, name, isTypeOnly } of bindingsOf(statement)) {
      record(
        locals,
        local,
        isTypeOnly ? 'type' : name === undefined ? 'value' : { specifier, name },
      );
    }
  }
  return locals;
}

function readOrigins({ statements }: ts.SourceFile): Exports['origins'] {
  const imported = new Map(
    statements
      .filter(is.isImportDeclaration)
      .flatMap((one) =>
        bindingsOf(one).map(
          ({ local, name }) => [local, { specifier: textOf(one.moduleSpecifier), name }] as const,
        ),
      ),
  );
  const origins: Exports['origins'] = new Map();
  for (const { exportClause, moduleSpecifier } of statements.filter(is.isExportDeclaration)) {
    const exported = !exportClause
      ? []
      : is.isNamedExports(exportClause)
        ? exportClause.elements
        : [exportClause];
    for (const one of exported) {
      const name = is.isExportSpecifier(one) ? (one.propertyName ?? one.name).text : undefined;
      const origin = moduleSpecifier
        ? { specifier: textOf(moduleSpecifier), name }
        : imported.get(name ?? '');
      if (origin) origins.set(one.name.text, origin);
    }
  }
  return origins;
}

export function readExports(source: ts.SourceFile): Exports {
  const locals = readLocals(source);
  const named: Exports['named'] = new Map();
  const stars: Exports['stars'] = [];
  const local = (name: string): Meaning => locals.get(name) ?? 'value';
  for (const statement of source.statements) {
    if (is.isExportAssignment(statement)) {
      record(
        named,
        'default',
        is.isIdentifier(statement.expression) ? local(statement.expression.text) : 'value',
      );
    } else if (is.isExportDeclaration(statement)) {
      const { exportClause, moduleSpecifier, isTypeOnly } = statement;
      const specifier = moduleSpecifier && textOf(moduleSpecifier);
      if (!exportClause) stars.push({ specifier: specifier!, isTypeOnly });
      else if (is.isNamespaceExport(exportClause))
        record(named, exportClause.name.text, isTypeOnly ? 'type' : 'value');
      else {
        for (const one of exportClause.elements) {
          const { text: name } = one.propertyName ?? one.name;
          const meaning = specifier === undefined ? local(name) : { specifier, name };
          record(named, one.name.text, isTypeOnly || one.isTypeOnly ? 'type' : meaning);
        }
      }
    } else if (hasModifier(statement, SyntaxKind.ExportKeyword)) {
      const isDefault = hasModifier(statement, SyntaxKind.DefaultKeyword);
      for (const { name, isValue } of declaredBy(statement))
        record(named, isDefault ? 'default' : name, isValue ? 'value' : 'type');
    }
  }
  return { named, stars, origins: readOrigins(source) };
}

export interface ExportIndex {
  exportsOf(file: string): Exports | undefined;
  targetOf(file: string, specifier: string): string | undefined;
}

/** What a name that `file` borrows is, through any re-exports. `undefined` if it is not found. */
export function meaningOf(
  index: ExportIndex,
  file: string,
  { specifier, name }: Borrowed,
  seen = new Set<string>(),
): 'type' | 'value' | undefined {
  const target = index.targetOf(file, specifier);
  const exported = target === undefined ? undefined : index.exportsOf(target);
  if (target === undefined || !exported || seen.has(`${target}\0${name}`)) return undefined;
  seen.add(`${target}\0${name}`);
  const own = exported.named.get(name);
  if (own) return typeof own === 'string' ? own : meaningOf(index, target, own, seen);
  for (const star of name === 'default' ? [] : exported.stars) {
    const found = meaningOf(index, target, { specifier: star.specifier, name }, seen);
    if (found) return star.isTypeOnly ? 'type' : found;
  }
  return undefined;
}
