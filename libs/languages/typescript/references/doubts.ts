// Where the checker may choose otherwise once the packages are installed. It takes what comes from
// a missing one for `any`, which fits every overload and has no members.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { isAccess } from './declarations.js';

const is = loadCompiler();
const { SyntaxKind: Kind } = is;

/** These have the type of a part of their parent. */
const PARTS = new Set([
  Kind.BindingElement,
  Kind.ObjectBindingPattern,
  Kind.ArrayBindingPattern,
  Kind.VariableDeclarationList,
]);

/** The type that is expected of these comes from their parent. */
const PASSING = new Set([
  Kind.ObjectLiteralExpression,
  Kind.ArrayLiteralExpression,
  Kind.PropertyAssignment,
  Kind.ParenthesizedExpression,
]);

const isCall = (node: ts.Node): node is ts.CallExpression | ts.NewExpression =>
  node.kind === Kind.CallExpression || node.kind === Kind.NewExpression;

export class Doubts {
  readonly #checker: ts.TypeChecker;
  readonly #values = new Map<ts.Node, boolean>();
  readonly #open = new Map<ts.Symbol, boolean>();

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  /** Whether a value's type follows from an overload that a missing type chose. */
  hasGuessedType(node: ts.Node): boolean {
    const known = this.#values.get(node);
    if (known !== undefined) return known;
    this.#values.set(node, false);
    const isGuessed =
      this.#originsOf(node).some((one) => this.hasGuessedType(one)) ||
      (isCall(node) && this.#isGuessedCall(node)) ||
      (is.isParameter(node) && !node.type && this.hasGuessedContext(node.parent));
    this.#values.set(node, isGuessed);
    return isGuessed;
  }

  /** The same for the type that is expected of an argument, or of a part of one. */
  hasGuessedContext(node: ts.Node): boolean {
    let { parent } = node;
    while (PASSING.has(parent.kind)) parent = parent.parent;
    return isCall(parent) && this.hasGuessedType(parent);
  }

  /** Whether a missing base comes ahead of the one that a type has this member from. */
  mayBeHidden(receiver: ts.Node, member: ts.Symbol): boolean {
    const { symbol } = this.#checker.getNonNullableType(this.#checker.getTypeAtLocation(receiver));
    const owners = member.declarations?.map(({ parent }) => parent) ?? [];
    const isOwn = symbol?.declarations?.some((one) => owners.includes(one));
    return symbol && !isOwn && this.#hasMissingBaseFirst(symbol);
  }

  #hasMissingBaseFirst(symbol: ts.Symbol): boolean {
    const known = this.#open.get(symbol);
    if (known !== undefined) return known;
    this.#open.set(symbol, false);
    const bases = (symbol.declarations ?? [])
      .flatMap((one) => (is.isInterfaceDeclaration(one) ? (one.heritageClauses ?? []) : []))
      .flatMap(({ types }) => types.map((one) => this.#checker.getTypeAtLocation(one)));
    const isOpen = bases.some((base, index) =>
      this.#isMissing(base)
        ? index < bases.length - 1
        : base.symbol && this.#hasMissingBaseFirst(base.symbol),
    );
    this.#open.set(symbol, isOpen);
    return isOpen;
  }

  /** The compiler has an `any` of its own for what it could not find. */
  #isMissing(type: ts.Type): boolean {
    return (type.flags & is.TypeFlags.Any) !== 0 && type !== this.#checker.getAnyType();
  }

  /** The nodes that a node has its type from, where no annotation gives it. */
  #originsOf(node: ts.Node): ts.Node[] {
    if (is.isAssertionExpression(node)) return [];
    if (isAccess(node) || isCall(node) || is.isAwaitExpression(node)) return [node.expression];
    if (is.isParenthesizedExpression(node) || is.isNonNullExpression(node))
      return [node.expression];
    if (is.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (is.isForOfStatement(node)) return [node.expression];
    if (PARTS.has(node.kind)) return [node.parent];
    if (is.isVariableDeclaration(node) || is.isPropertyDeclaration(node))
      return node.type ? [] : [node.initializer ?? node.parent];
    if (!is.isIdentifier(node)) return [];
    const symbol = this.#checker.getSymbolAtLocation(node);
    const isAlias = symbol && symbol.flags & is.SymbolFlags.Alias;
    const declaration = (isAlias ? this.#checker.getAliasedSymbol(symbol) : symbol)
      ?.valueDeclaration;
    return declaration ? [declaration] : [];
  }

  #isGuessedCall(call: ts.CallExpression | ts.NewExpression): boolean {
    if (!call.arguments?.length) return false;
    const checker = this.#checker;
    const callee = checker.getNonNullableType(checker.getTypeAtLocation(call.expression));
    const all = is.isNewExpression(call)
      ? callee.getConstructSignatures()
      : callee.getCallSignatures();
    const chosen = all.length > 1 ? checker.getResolvedSignature(call) : undefined;
    return (
      chosen !== undefined &&
      (call.arguments.some((one) => this.#isMissing(checker.getTypeAtLocation(one))) ||
        chosen.parameters.some((one) => this.#isMissing(checker.getTypeOfSymbol(one))))
    );
  }
}
