// Where the checker may choose otherwise once the packages are installed. It takes what comes from
// a missing one for `any`, which fits every overload and has no members.
// The type of what is assigned in several ways is in doubt too.
import type ts from 'typescript';
import { remember } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { childrenOf, isCall, Origins, type Call } from './origins.js';
import { isModuleExports, type Reassigned } from './reassigned.js';
import { loadedName } from './specifiers.js';
import type { Symbols } from './symbols.js';

const is = loadCompiler();
const { SyntaxKind: Kind } = is;

/** The type that is expected of these comes from their parent. */
const PASSING = new Set([
  Kind.ObjectLiteralExpression,
  Kind.ArrayLiteralExpression,
  Kind.PropertyAssignment,
  Kind.ParenthesizedExpression,
]);

export class Doubts {
  readonly #checker: ts.TypeChecker;
  readonly #symbols: Symbols;
  readonly #reassigned: Reassigned;
  readonly #origins: Origins;
  readonly #conditional = new Map<ts.Node, boolean>();
  readonly #guessedCalls = new Map<ts.Node, boolean>();
  readonly #values = new Map<ts.Node, boolean>();
  readonly #open = new Map<ts.Symbol, boolean>();

  constructor(checker: ts.TypeChecker, symbols: Symbols, reassigned: Reassigned) {
    this.#symbols = symbols;
    this.#reassigned = reassigned;
    this.#origins = new Origins(checker, reassigned);
    this.#checker = checker;
  }

  /** Whether a value's type follows from a choice that the checker could only guess at. */
  hasGuessedType(node: ts.Node): boolean {
    const known = this.#values.get(node);
    if (known !== undefined) return known;
    this.#values.set(node, false);
    const isGuessed =
      this.#isGuess(node) || this.#origins.of(node).some((one) => this.hasGuessedType(one));
    this.#values.set(node, isGuessed);
    return isGuessed;
  }

  /** The same for the type that is expected of an argument, or of a part of one. */
  hasGuessedContext(node: ts.Node): boolean {
    let { parent } = node;
    while (PASSING.has(parent.kind)) parent = parent.parent;
    if (!isCall(parent)) return false;
    // What a callback returns has no say in what it is given.
    const given = this.#origins.decidingArguments(parent).filter((one) => !is.isFunctionLike(one));
    return (
      this.#isGuessedCall(parent) ||
      [parent.expression, ...given].some((one) => this.hasGuessedType(one))
    );
  }

  /** Whether a missing base comes ahead of the one that a type has this member from. */
  mayBeHidden(receiver: ts.Node, member: ts.Symbol): boolean {
    const { symbol } = this.#checker.getNonNullableType(this.#checker.getTypeAtLocation(receiver));
    const owners = member.declarations?.map(({ parent }) => parent) ?? [];
    const isOwn = symbol?.declarations?.some((one) => owners.includes(one));
    return symbol && !isOwn && this.#hasMissingBaseFirst(symbol);
  }

  /** Whether a class has this member from a base that is itself in doubt. */
  hasGuessedBase(receiver: ts.Node, member: ts.Symbol): boolean {
    const checker = this.#checker;
    const isSuper = receiver.kind === Kind.SuperKeyword;
    const classOf = (node: ts.Node): ts.Node | undefined =>
      checker.getNonNullableType(checker.getTypeAtLocation(node)).symbol?.valueDeclaration;
    const owners = member.declarations?.map((one) => is.findAncestor(one, is.isClassLike)) ?? [];
    if (!owners.some(Boolean)) return false;
    const seen = new Set<ts.Node | undefined>(owners);
    let one = isSuper ? is.findAncestor(receiver, is.isClassLike) : classOf(receiver);
    while (one && is.isClassLike(one) && !seen.has(one)) {
      seen.add(one);
      const clause = one.heritageClauses?.find(({ token }) => token === Kind.ExtendsKeyword);
      const base = clause?.types[0]?.expression;
      if (base && this.hasGuessedType(base)) return true;
      one = base && classOf(base);
    }
    return false;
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

  /** Whether the guess is made at this very node. */
  #isGuess(node: ts.Node): boolean {
    if (isCall(node))
      return this.#reassigned.isModule(loadedName(node)) || this.#isGuessedCall(node);
    if (is.isParameter(node)) return !node.type && this.hasGuessedContext(node.parent);
    if (is.isConditionalTypeNode(node))
      return [node.checkType, node.extendsType].some((one) => this.#namesMissing(one));
    if (is.isTypeReferenceNode(node))
      return (
        !!node.typeArguments?.some((one) => this.#namesMissing(one)) && this.#isConditional(node)
      );
    if (isModuleExports(node)) return this.#reassigned.hasSeveralExports(node.getSourceFile());
    return this.#symbols.isContested(this.#origins.symbolOf(node));
  }

  #namesMissing(node: ts.Node): boolean {
    const isNamed =
      is.isTypeReferenceNode(node) || is.isTypeQueryNode(node) || is.isImportTypeNode(node);
    if (isNamed && this.#isMissing(this.#checker.getTypeFromTypeNode(node))) return true;
    return childrenOf(node).some((one) => this.#namesMissing(one));
  }

  /** Whether a type is a conditional one, or is made of one. */
  #isConditional(node: ts.Node): boolean {
    const known = this.#conditional.get(node);
    if (known !== undefined) return known;
    this.#conditional.set(node, false);
    const isConditional =
      is.isConditionalTypeNode(node) ||
      this.#origins.of(node).some((one) => this.#isConditional(one));
    this.#conditional.set(node, isConditional);
    return isConditional;
  }

  #isGuessedCall(call: Call): boolean {
    return remember(this.#guessedCalls, call, () => {
      const checker = this.#checker;
      const deciding = this.#origins.decidingArguments(call);
      if (deciding.length === 0) return false;
      const hasMissing = (nodes: readonly ts.Node[] = []): boolean =>
        nodes.some((one) => this.#isMissing(checker.getTypeAtLocation(one)));
      const all = this.#origins.signaturesOf(call);
      const result = all[0]?.declaration?.type;
      if (all.length === 1) return !!result && this.#isConditional(result) && hasMissing(deciding);
      const chosen = checker.getResolvedSignature(call);
      return (
        chosen !== undefined &&
        (hasMissing(call.arguments) ||
          chosen.parameters.some((one) => this.#isMissing(checker.getTypeOfSymbol(one))))
      );
    });
  }
}
