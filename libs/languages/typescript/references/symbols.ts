// From the checker's symbols to answers: aliases to their end, and declarations to definitions.
import type ts from 'typescript';
import {
  comparePositions,
  compareText,
  EXTERNAL,
  isResolved,
  remember,
  type Answer,
  type Definition,
  type Written,
} from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { isAccess, isAssignment, nameNodeOf } from './declarations.js';
import type { Definitions } from './definitions.js';
import { isLibrary } from './libraries.js';
import type { Reassigned } from './reassigned.js';
import { specifierOf } from './specifiers.js';
import type { Trees } from './trees.js';

const is = loadCompiler();
const { SymbolFlags, SyntaxKind: Kind } = is;

const ALIASES = new Set([
  Kind.ImportClause,
  Kind.ImportSpecifier,
  Kind.ImportEqualsDeclaration,
  Kind.NamespaceImport,
  Kind.NamespaceExport,
  Kind.NamespaceExportDeclaration,
  Kind.ExportSpecifier,
]);

/** No real chain of re-exports is this long, and listing each step of one takes quadratic room. */
const MOST_STEPS = 100;

/** It has several values, of which the checker sees only one. */
export const CONTESTED: Answer = { reason: 'conditional' };

export const declaresAlias = (node: ts.Node): boolean => ALIASES.has(node.kind);

export const isAlias = ({ flags }: ts.Symbol): boolean => (flags & SymbolFlags.Alias) !== 0;

const isByAssignment = (node: ts.Node): boolean => isAccess(node) || isAssignment(node);

/** Both names in `exports.a = function a() {}` define the same thing. */
function withNamedValue(node: ts.Node): ts.Node[] {
  const assignment = isAccess(node) ? node.parent : node;
  const value = isAssignment(assignment) ? assignment.right : undefined;
  return value && is.isFunctionExpression(value) && value.name ? [node, value] : [node];
}

export function resolvedTo(targets: Iterable<Definition>, via: readonly Written[] = []): Answer {
  const sorted = [...new Set(targets)].sort(
    (left, right) => compareText(left.file, right.file) || comparePositions(left, right),
  );
  return { targets: sorted, via, basis: 'compiler' };
}

export class Symbols {
  readonly #checker: ts.TypeChecker;
  readonly #definitions: Definitions;
  readonly #trees: Trees;
  readonly #reassigned: Reassigned;
  readonly #clashing: ReadonlySet<ts.Symbol | undefined>;
  readonly #answers = new Map<ts.Symbol, Answer | undefined>();
  readonly #beyond = new Map<ts.Symbol, Answer>();

  constructor(
    checker: ts.TypeChecker,
    definitions: Definitions,
    trees: Trees,
    reassigned: Reassigned,
    clashing: ReadonlySet<string>,
  ) {
    this.#reassigned = reassigned;
    this.#clashing = new Set(
      [...clashing].map((name) => checker.resolveName(name, undefined, SymbolFlags.All, false)),
    );
    this.#checker = checker;
    this.#definitions = definitions;
    this.#trees = trees;
  }

  /** What a use of the symbol means. It is absent if nothing declares the symbol. */
  answer(symbol: ts.Symbol | undefined): Answer | undefined {
    if (!symbol) return undefined;
    if (this.#clashing.has(symbol)) return CONTESTED;
    return (
      this.#answers.get(symbol) ??
      remember(this.#answers, symbol, () =>
        isAlias(symbol) ? this.#through(symbol) : this.toAnswer(this.declarationsOf(symbol)),
      )
    );
  }

  isContested(symbol: ts.Symbol | undefined): boolean {
    if (!symbol) return false;
    return this.#clashing.has(symbol) || (isAlias(symbol) && this.beyond(symbol) === CONTESTED);
  }

  /** What an alias stands for, as its own declaration means it. */
  beyond(alias: ts.Symbol): Answer {
    const known = this.#beyond.get(alias);
    if (known) return known;
    // A cycle comes back to this.
    this.#beyond.set(alias, { reason: 'cycle' });
    const answer = this.#follow(alias);
    this.#beyond.set(alias, answer);
    return answer;
  }

  /** The declarations that define a symbol. In JavaScript the binder lists mere mentions too. */
  declarationsOf(symbol: ts.Symbol): readonly ts.Node[] {
    const { declarations = [] } = this.#checker.getMergedSymbol(symbol);
    const real = declarations.filter((one) => !is.isIdentifier(one) && !declaresAlias(one));
    const named = real.filter((one) => !isByAssignment(one));
    const isOfUnion = symbol.flags & SymbolFlags.Transient && symbol.flags & SymbolFlags.Property;
    if (named.length > 0 && !isOfUnion) return named;
    return real.filter((one) => !isByAssignment(one) || this.#assignsToOwn(one));
  }

  toAnswer(declarations: readonly ts.Node[]): Answer | undefined {
    if (declarations.length === 0 || declarations.some(is.isIndexSignatureDeclaration))
      return undefined;
    const outside = declarations.filter((one) => isLibrary(one.getSourceFile()));
    if (outside.length === declarations.length) return EXTERNAL;
    // A tool is right to point at either, and no one answer says so.
    if (outside.length > 0) return { reason: 'shared' };
    const targets: Definition[] = [];
    for (const declaration of declarations.flatMap((one) => this.#withValue(one))) {
      const source = declaration.getSourceFile();
      const name = declaration === source ? source : nameNodeOf(declaration);
      if (!name) return { reason: 'dynamic' };
      const target = this.#definitions.at(name, source);
      if (!target) return { reason: 'excluded' };
      targets.push(target);
    }
    return resolvedTo(targets);
  }

  /** `module.exports = { a }` exports `a` itself, as `export { a }` does. */
  #withValue(node: ts.Node): readonly ts.Node[] {
    if (!is.isShorthandPropertyAssignment(node)) return withNamedValue(node);
    const { parent } = node.parent;
    const isExport = isAssignment(parent) && parent.left.getText() === 'module.exports';
    const value = isExport ? this.#checker.getShorthandAssignmentValueSymbol(node) : undefined;
    const declarations = value && !isAlias(value) ? this.declarationsOf(value) : [];
    return [node, ...declarations];
  }

  /** In `a.b.c = 1` the binder declares `a` and `b` if nothing else does, as for `process.env`. */
  #assignsToOwn(node: ts.Node): boolean {
    let root = isAssignment(node) ? node.left : node;
    if (isAccess(root.parent)) return false;
    while (isAccess(root)) root = root.expression;
    if (!is.isIdentifier(root) || /^(module|exports)$/.test(root.text)) return true;
    const owner = this.#checker.resolveName(root.text, root, SymbolFlags.Value, false);
    if (owner && isAlias(owner)) return isResolved(this.beyond(owner));
    return owner?.declarations?.some((one) => !is.isIdentifier(one)) ?? false;
  }

  #through(alias: ts.Symbol): Answer {
    const answer = this.beyond(alias);
    if (answer === CONTESTED) return answer;
    const declaration = this.#aliasDeclarationOf(alias);
    // An import of a type can share its name with a value of this file, and the other way round.
    const own = this.toAnswer(this.declarationsOf(alias).filter((one) => one !== declaration));
    const isMixed = own && alias.flags & (SymbolFlags.Value | SymbolFlags.Type);
    if (!isResolved(answer)) return isMixed ? { reason: 'conditional' } : answer;
    if (answer.via.length >= MOST_STEPS) return { reason: 'too-deep' };
    const name = declaration && nameNodeOf(declaration);
    const step = name && this.#definitions.written(name);
    const targets = [...answer.targets, ...(isMixed && isResolved(own) ? own.targets : [])];
    return resolvedTo(targets, step ? [step, ...answer.via] : answer.via);
  }

  #aliasDeclarationOf({ declarations = [] }: ts.Symbol): ts.Node | undefined {
    return (
      declarations.find(declaresAlias) ?? declarations.findLast((one) => !is.isIdentifier(one))
    );
  }

  #follow(alias: ts.Symbol): Answer {
    const declaration = this.#aliasDeclarationOf(alias);
    const specifier = declaration && specifierOf(declaration);
    if (this.#reassigned.isAlias(alias) || this.#reassigned.isModule(specifier)) return CONTESTED;
    // The `default` that the checker makes up for a CommonJS module has no declaration to follow.
    const next = declaration
      ? this.#checker.getImmediateAliasedSymbol(alias)
      : this.#checker.getAliasedSymbol(alias);
    // `declare module 'a';` says that there is such a module, and nothing of what is in it.
    const isBare = next?.declarations?.some((one) => is.isModuleDeclaration(one) && !one.body);
    const answer = isBare ? undefined : this.answer(next);
    if (answer) return answer;
    if (!specifier) return { reason: 'unbound' };
    const isDeclared = !isBare && this.#checker.getSymbolAtLocation(specifier);
    return (isDeclared ? undefined : this.#trees.answerWithout(specifier)) ?? { reason: 'member' };
  }
}
