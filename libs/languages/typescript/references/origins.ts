// The nodes that a value or a type has its type from.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { isAccess, isAssignment, memberIn } from './declarations.js';
import { isLibrary } from './libraries.js';
import type { Reassigned } from './reassigned.js';

const is = loadCompiler();
const { SyntaxKind: Kind } = is;

/** These have the type of one of their operands. */
const CHOOSING = new Set([
  Kind.QuestionQuestionToken,
  Kind.BarBarToken,
  Kind.AmpersandAmpersandToken,
]);

export type Call = ts.CallExpression | ts.NewExpression;

export const isCall = (node: ts.Node): node is Call =>
  node.kind === Kind.CallExpression || node.kind === Kind.NewExpression;

export function childrenOf(node: ts.Node): ts.Node[] {
  const children: ts.Node[] = [];
  node.forEachChild((child) => void children.push(child));
  return children;
}

function resultsOf(body: ts.Node | undefined): (ts.Node | undefined)[] {
  if (!body || !is.isBlock(body)) return [body];
  const results: (ts.Node | undefined)[] = [];
  for (const open: ts.Node[] = [body]; open.length > 0;) {
    const node = open.pop()!;
    if (is.isReturnStatement(node)) results.push(node.expression);
    else if (!is.isExpression(node) && !is.isFunctionLike(node) && !is.isClassLike(node))
      node.forEachChild((child) => void open.push(child));
  }
  return results;
}

export class Origins {
  readonly #checker: ts.TypeChecker;
  readonly #reassigned: Reassigned;

  constructor(checker: ts.TypeChecker, reassigned: Reassigned) {
    this.#checker = checker;
    this.#reassigned = reassigned;
  }

  /** A function stands for its result. An object stands for none of its members. */
  of(node: ts.Node): ts.Node[] {
    return this.#find(node).filter((one) => one !== undefined);
  }

  /** What a name, a member or a part of a pattern stands for. */
  symbolOf(node: ts.Node): ts.Symbol | undefined {
    const checker = this.#checker;
    if (is.isIdentifier(node)) return checker.getSymbolAtLocation(node);
    if (isAccess(node)) {
      const name = memberIn(node);
      const isNamed = is.isPropertyAccessExpression(node) || is.isLiteralExpression(name);
      return isNamed ? checker.getSymbolAtLocation(name) : undefined;
    }
    if (is.isShorthandPropertyAssignment(node))
      return checker.resolveName(node.name.text, node, is.SymbolFlags.Value, false);
    if (!is.isBindingElement(node) || !is.isObjectBindingPattern(node.parent)) return undefined;
    const { text } = (node.propertyName ?? node.name) as Partial<ts.Identifier>;
    return text ? checker.getTypeAtLocation(node.parent).getProperty(text) : undefined;
  }

  /** The type alias that a reference names. */
  aliasOf({ typeName }: ts.TypeReferenceNode): ts.TypeAliasDeclaration | undefined {
    const symbol = this.#beyondAlias(this.#checker.getSymbolAtLocation(typeName));
    return symbol?.declarations?.find(is.isTypeAliasDeclaration);
  }

  signaturesOf(call: Call): readonly ts.Signature[] {
    const checker = this.#checker;
    const callee = checker.getNonNullableType(checker.getTypeAtLocation(call.expression));
    return is.isNewExpression(call) ? callee.getConstructSignatures() : callee.getCallSignatures();
  }

  /** The arguments that may choose an overload or give a type parameter its type. */
  decidingArguments(call: Call): readonly ts.Node[] {
    if (!call.arguments?.length) return [];
    const all = this.signaturesOf(call);
    return all.length > 1 || all[0]?.typeParameters ? (call.typeArguments ?? call.arguments) : [];
  }

  #beyondAlias(symbol: ts.Symbol | undefined): ts.Symbol | undefined {
    const isAlias = symbol && symbol.flags & is.SymbolFlags.Alias;
    return isAlias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  #declarationOf(node: ts.Node): ts.Node | undefined {
    const symbol = this.#beyondAlias(this.symbolOf(node));
    const declaration = symbol?.valueDeclaration ?? symbol?.declarations?.[0];
    if (!declaration || isLibrary(declaration.getSourceFile())) return undefined;
    return isAccess(declaration) ? declaration.parent : declaration;
  }

  #ofVariable(node: ts.VariableDeclaration): (ts.Node | undefined)[] {
    if (node.type ?? node.initializer) return [node.type ?? node.initializer];
    const { parent: loop } = node.parent;
    if (is.isForOfStatement(loop)) return [loop.expression];
    return this.#reassigned.writesTo(node).map(({ parent }) => parent);
  }

  #find(node: ts.Node): readonly (ts.Node | undefined)[] {
    if (is.isIdentifier(node) || is.isShorthandPropertyAssignment(node))
      return [this.#declarationOf(node)];
    if (isAccess(node)) return [node.expression, this.#declarationOf(node)];
    if (isCall(node)) return [node.expression, ...this.decidingArguments(node)];
    if (is.isVariableDeclaration(node)) return this.#ofVariable(node);
    if (is.isBindingElement(node))
      return [node.parent, node.initializer, this.#declarationOf(node)];
    if (is.isFunctionLike(node))
      return node.type ? [node.type] : resultsOf((node as ts.FunctionLikeDeclaration).body);
    if (is.isAssertionExpression(node))
      return [is.isConstTypeReference(node.type) ? node.expression : node.type];
    if (is.isTypeReferenceNode(node))
      return [...(node.typeArguments ?? []), this.aliasOf(node)?.type];
    if (is.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (is.isBinaryExpression(node)) {
      const { kind } = node.operatorToken;
      if (isAssignment(node) || kind === Kind.CommaToken) return [node.right];
      return CHOOSING.has(kind) ? childrenOf(node) : [];
    }
    switch (node.kind) {
      case Kind.Parameter:
      case Kind.PropertyDeclaration:
      case Kind.PropertySignature:
      case Kind.PropertyAssignment:
        return [
          (node as ts.PropertyDeclaration).type ?? (node as ts.PropertyDeclaration).initializer,
        ];
      case Kind.ObjectBindingPattern:
      case Kind.ArrayBindingPattern:
        return [node.parent];
      case Kind.AwaitExpression:
      case Kind.ParenthesizedExpression:
      case Kind.NonNullExpression:
      case Kind.SatisfiesExpression:
      case Kind.SpreadElement:
      case Kind.ExportAssignment:
        return [(node as ts.AwaitExpression).expression];
      case Kind.ArrayLiteralExpression:
      case Kind.ArrayType:
      case Kind.TupleType:
      case Kind.UnionType:
      case Kind.IntersectionType:
      case Kind.ParenthesizedType:
      case Kind.IndexedAccessType:
      case Kind.TypeOperator:
      case Kind.TypeQuery:
        return childrenOf(node);
      default:
        return [];
    }
  }
}
