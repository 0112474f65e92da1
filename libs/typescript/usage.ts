import type ts from 'typescript';
import { remember } from '../runner/index.js';
import { loadCompiler } from './compiler.js';
import type { Place } from './walk.js';

const is = loadCompiler();
const { SyntaxKind, SymbolFlags } = is;

interface Use {
  node: ts.Identifier;
  /** `export { X }` passes on whatever X is. */
  as: 'type' | 'value' | 'either';
}

const DECLARATIONS = new Set([
  SyntaxKind.VariableDeclaration,
  SyntaxKind.Parameter,
  SyntaxKind.BindingElement,
  SyntaxKind.FunctionDeclaration,
  SyntaxKind.FunctionExpression,
  SyntaxKind.ClassDeclaration,
  SyntaxKind.ClassExpression,
  SyntaxKind.EnumDeclaration,
  SyntaxKind.EnumMember,
  SyntaxKind.ModuleDeclaration,
  SyntaxKind.InterfaceDeclaration,
  SyntaxKind.TypeAliasDeclaration,
  SyntaxKind.TypeParameter,
]);

function isReference(node: ts.Identifier): boolean {
  const { parent } = node;
  if (is.isShorthandPropertyAssignment(parent)) return true;
  if (is.isExportSpecifier(parent)) {
    return !parent.parent.parent.moduleSpecifier && (parent.propertyName ?? parent.name) === node;
  }
  if (is.isQualifiedName(parent)) return parent.left === node;
  const { name, propertyName, label, qualifier } = parent as unknown as Record<string, unknown>;
  return name !== node && propertyName !== node && label !== node && qualifier !== node;
}

/** How one file uses some names. */
export class Usage {
  readonly #names: ReadonlySet<string>;
  readonly #checker: () => ts.TypeChecker;
  readonly #uses = new Map<string, Use[]>();
  readonly #redeclared = new Set<string>();

  constructor(names: Iterable<string>, checker: () => ts.TypeChecker) {
    this.#names = new Set(names);
    this.#checker = checker;
  }

  see(node: ts.Identifier, { isType }: Place): void {
    const { text, parent } = node;
    if (!this.#names.has(text)) return;
    if (isReference(node)) {
      const isPassedOn = is.isExportSpecifier(parent) || is.isExportAssignment(parent);
      remember(this.#uses, text, () => []).push({
        node,
        as: isType ? 'type' : isPassedOn ? 'either' : 'value',
      });
    } else if (DECLARATIONS.has(parent.kind) && (parent as ts.NamedDeclaration).name === node) {
      this.#redeclared.add(text);
    }
  }

  /** Whether an imported name is used as a type alone, or is a type and never used. */
  isOnlyAType(binding: ts.Identifier): boolean {
    const uses = (this.#uses.get(binding.text) ?? []).filter((use) => this.#refersTo(use, binding));
    if (uses.some((use) => use.as === 'value')) return false;
    if (uses.length > 0 && uses.every((use) => use.as === 'type')) return true;
    const checker = this.#checker();
    const alias = checker.getSymbolAtLocation(binding);
    const target =
      alias && alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : undefined;
    return (
      target !== undefined &&
      !checker.isUnknownSymbol(target) &&
      !(target.flags & SymbolFlags.Value)
    );
  }

  /** Whether this `require` is Node's, and not a function or a parameter of the file's own. */
  isNodesRequire(callee: ts.Identifier): boolean {
    if (!this.#redeclared.has(callee.text)) return true;
    const own = this.#checker().resolveName(
      callee.text,
      callee,
      SymbolFlags.Value,
      true,
    )?.valueDeclaration;
    if (!own || is.getCombinedModifierFlags(own) & is.ModifierFlags.Ambient) return true;
    const made = is.isVariableDeclaration(own) ? own.initializer : undefined;
    return (
      made !== undefined &&
      is.isCallExpression(made) &&
      /\bcreateRequire$/.test(made.expression.getText())
    );
  }

  #refersTo({ node, as }: Use, binding: ts.Identifier): boolean {
    if (!this.#redeclared.has(node.text)) return true;
    const isTypeName = as === 'type' && !is.findAncestor(node, is.isTypeQueryNode);
    const meaning = isTypeName ? SymbolFlags.Type | SymbolFlags.Namespace : SymbolFlags.Value;
    const symbol = this.#checker().resolveName(node.text, node, meaning | SymbolFlags.Alias, true);
    return symbol?.declarations?.includes(binding.parent as ts.Declaration) ?? true;
  }
}
