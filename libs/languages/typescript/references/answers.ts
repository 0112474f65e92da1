// Asks the checker what a name means. Each kind of name needs a question of its own.
import type ts from 'typescript';
import { EXTERNAL, isResolved, type Answer, type Definition } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { membersFilledBy } from '../undeclared.js';
import { isAccess, memberIn, nameNodeOf } from './declarations.js';
import type { Definitions } from './definitions.js';
import { Doubts } from './doubts.js';
import { Reassigned } from './reassigned.js';
import { expressionOf, inMeaningOf } from './roles.js';
import { CONTESTED, isAlias, resolvedTo, Symbols } from './symbols.js';
import type { Trees } from './trees.js';

const is = loadCompiler();
const { SymbolFlags, NodeFlags } = is;

/** The language or Node provides these, and no `lib` file need declare them. */
const PROVIDED = new Set([
  ...['undefined', 'arguments', 'globalThis', 'global', 'process', 'console', 'Buffer'],
  ...['require', 'module', 'exports', '__dirname', '__filename'],
]);

const RECEIVER: Answer = { reason: 'receiver' };
const UNBOUND: Answer = { reason: 'unbound' };

export type Name = ts.Node & { text: string };

export class Answers {
  readonly #checker: ts.TypeChecker;
  readonly #symbols: Symbols;
  readonly #doubts: Doubts;
  readonly #clashing: ReadonlySet<string>;

  constructor(
    checker: ts.TypeChecker,
    definitions: Definitions,
    trees: Trees,
    clashing: ReadonlySet<string>,
  ) {
    const reassigned = new Reassigned(checker, trees);
    this.#clashing = clashing;
    this.#checker = checker;
    this.#symbols = new Symbols(checker, definitions, trees, reassigned, clashing);
    this.#doubts = new Doubts(checker, this.#symbols, reassigned);
  }

  /** A name in an expression or a type. Nothing is given for the `exports` of CommonJS. */
  ofUse(name: Name): Answer | undefined {
    const { parent } = name;
    if (isAccess(parent) && memberIn(parent) === name)
      return this.#ofMember(name, parent.expression);
    if (is.isLiteralTypeNode(parent))
      return this.ofPart(name, (parent.parent as ts.IndexedAccessTypeNode).objectType);
    const symbol = this.#ownCommonJsName(name) ?? this.#checker.getSymbolAtLocation(name);
    if (this.#isCommonJs(name, symbol)) return undefined;
    const isTag = (parent as ts.JsxOpeningElement).tagName === name && /^[a-z]|-/.test(name.text);
    if (isTag && !(symbol && symbol.flags & SymbolFlags.Property)) return UNBOUND;
    const answer = this.#symbols.answer(symbol) ?? this.#ofValueAsType(name);
    if (answer) return this.#withConstructors(name, symbol, inMeaningOf(name, answer));
    if (is.isQualifiedName(parent) && parent.right === name) return RECEIVER;
    if (is.findAncestor(name, is.isWithStatement)) return { reason: 'dynamic' };
    return this.#ofUndeclared(name);
  }

  /** What a declared name stands for, if it is an import, a re-export or a required variable. */
  ofAlias(name: ts.Node): Answer | undefined {
    const symbol = this.#checker.getSymbolAtLocation(name);
    return symbol && isAlias(symbol) ? this.#symbols.beyond(symbol) : undefined;
  }

  /** A module that `declare module` declares. */
  ofDeclaredModule(name: ts.Node): Answer | undefined {
    const declarations = this.#checker.getSymbolAtLocation(name)?.declarations ?? [];
    return this.#symbols.toAnswer(declarations.filter(is.isModuleDeclaration));
  }

  /** The member that a pattern or an indexed type takes from the type of `whole`. */
  ofPart(name: Name, whole: ts.Node): Answer {
    const checker = this.#checker;
    const type = checker.getApparentType(
      checker.getNonNullableType(checker.getTypeAtLocation(whole)),
    );
    return this.#unlessDoubted(checker.getPropertyOfType(type, name.text), whole);
  }

  /** The member that `({ a: b } = c)` reads. */
  ofAssignedPart(name: ts.Node): Answer {
    const checker = this.#checker;
    const member =
      is.isIdentifier(name) && checker.getPropertySymbolOfDestructuringAssignment(name);
    return this.#symbols.answer(member || undefined) ?? RECEIVER;
  }

  /** The members of the expected type that a key or an attribute gives a value. */
  ofKey(key: ts.ObjectLiteralElement): Answer | undefined {
    const holder = key.parent as ts.Expression;
    const expected = this.#checker.getContextualType(holder);
    if (!expected) return undefined;
    const declarations = membersFilledBy(key, expected, this.#checker).flatMap((member) =>
      this.#symbols.declarationsOf(member),
    );
    // The expected type was inferred from this very object.
    if (declarations.length === 0 || declarations.includes(key)) return undefined;
    if (this.#doubts.hasGuessedContext(holder)) return { reason: 'callee' };
    return this.#symbols.toAnswer(declarations);
  }

  /** `{ a }` names a variable, and a member of the expected type too. */
  ofShorthand(key: ts.ShorthandPropertyAssignment, isAssigned: boolean): Answer {
    const symbol = this.#checker.getShorthandAssignmentValueSymbol(key);
    const found = this.#checker.resolveName(key.name.text, key, SymbolFlags.Value, false);
    const named = this.#symbols.answer(found && isAlias(found) ? found : symbol);
    const value = named ? inMeaningOf(key.name, named) : this.#ofUndeclared(key.name);
    const member = isAssigned ? this.ofAssignedPart(key.name) : this.ofKey(key);
    if (!member || !isResolved(member)) return value;
    if (isResolved(value)) return resolvedTo([...value.targets, ...member.targets], value.via);
    return 'reason' in value ? value : member;
  }

  /** Whether `a.b = 1` is what declares `b`, as it can be in JavaScript and on a function. */
  isDeclaring(name: ts.Node): boolean {
    const symbol = this.#checker.getSymbolAtLocation(name);
    const declarations = symbol ? this.#symbols.declarationsOf(symbol) : [];
    return declarations.some((one) => nameNodeOf(one) === name);
  }

  /** The members of the bases and interfaces that a member of a class stands in front of. */
  overriddenBy(member: ts.ClassElement, name: Name): Definition[] {
    const checker = this.#checker;
    const isStatic = is.getCombinedModifierFlags(member) & is.ModifierFlags.Static;
    const clauses = (member.parent as ts.ClassLikeDeclaration).heritageClauses ?? [];
    const found = clauses
      .filter(({ token }) => !isStatic || token === is.SyntaxKind.ExtendsKeyword)
      .flatMap(({ types }) => types)
      .map((base) => checker.getTypeAtLocation(isStatic ? base.expression : base))
      .map((type) => this.#symbols.answer(checker.getPropertyOfType(type, name.text)))
      .flatMap((answer) => (answer && isResolved(answer) ? answer.targets : []));
    return [...new Set(found)];
  }

  #ofMember(name: Name, receiver: ts.Expression): Answer | undefined {
    if (is.isStringLiteralLike(name)) return this.ofPart(name, receiver);
    if (name.text === 'exports' && is.isIdentifier(receiver) && !this.ofUse(receiver))
      return undefined;
    const symbol = this.#checker.getSymbolAtLocation(name);
    const answer = inMeaningOf(name, this.#unlessDoubted(symbol, receiver));
    return this.#withConstructors(name, symbol, answer);
  }

  #ofUndeclared({ text }: Name): Answer {
    if (this.#clashing.has(text)) return CONTESTED;
    return PROVIDED.has(text) ? EXTERNAL : UNBOUND;
  }

  #unlessDoubted(member: ts.Symbol | undefined, receiver: ts.Node): Answer {
    const answer = this.#symbols.answer(member);
    if (!answer) {
      if (!member || member.name === '__index') return RECEIVER;
      const isUntyped = this.#checker.getTypeAtLocation(receiver).flags & is.TypeFlags.Any;
      return isUntyped ? RECEIVER : { reason: 'member' };
    }
    if ('reason' in answer) return answer;
    if (this.#doubts.hasGuessedType(receiver)) return RECEIVER;
    if (this.#doubts.hasGuessedBase(receiver, member!)) return { reason: 'base' };
    const isInherited = member!.declarations?.some(
      ({ parent }) => parent && is.isInterfaceDeclaration(parent),
    );
    return isInherited && this.#doubts.mayBeHidden(receiver, member!) ? { reason: 'base' } : answer;
  }

  /** The checker takes `module.exports = 1` for an export, even if `module` is a parameter. */
  #ownCommonJsName(name: Name): ts.Symbol | undefined {
    if (name.text !== 'module' && name.text !== 'exports') return undefined;
    if (!isAccess(name.parent)) return undefined;
    const symbol = this.#checker.resolveName(name.text, name, SymbolFlags.Value, false);
    return this.#isCommonJs(name, symbol) ? undefined : symbol;
  }

  /** Like `this`, these two have no declaration that could be pointed at. */
  #isCommonJs({ text }: Name, symbol: ts.Symbol | undefined): boolean {
    if (!symbol || (text !== 'module' && text !== 'exports')) return false;
    return !symbol.declarations?.some(
      (one) => (one as { name?: Name }).name?.text === text && !isAccess(one),
    );
  }

  /** A JSDoc type may be the name of a value at the top level. */
  #ofValueAsType(name: Name): Answer | undefined {
    if (!(name.flags & NodeFlags.JSDoc) || !is.isTypeReferenceNode(name.parent)) return undefined;
    const source = name.getSourceFile();
    return this.#symbols.answer(
      this.#checker.resolveName(name.text, source, SymbolFlags.Value, false),
    );
  }

  /** In `new A()` the constructor that runs is as right as the class. */
  #withConstructors(name: ts.Node, symbol: ts.Symbol | undefined, answer: Answer): Answer {
    const callee = expressionOf(name);
    const { parent } = callee;
    if (!symbol || !is.isNewExpression(parent) || parent.expression !== callee) return answer;
    if (!isResolved(answer) || !answer.targets.some(({ kind }) => kind === 'class')) return answer;
    const signatures = this.#checker.getTypeAtLocation(callee).getConstructSignatures();
    const classes = new Set(signatures.map(({ declaration }) => declaration?.parent));
    const constructors = this.#symbols.toAnswer(
      [...classes].flatMap((one) =>
        one && is.isClassLike(one) ? one.members.filter(is.isConstructorDeclaration) : [],
      ),
    );
    return constructors && isResolved(constructors)
      ? resolvedTo([...answer.targets, ...constructors.targets], answer.via)
      : answer;
  }
}
