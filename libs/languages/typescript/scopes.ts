import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

const is = loadCompiler();

export interface Declared {
  name: string;
  node: ts.Node;
  isValue: boolean;
  isType: boolean;
}

function boundBy(
  node: ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement,
): Declared[] {
  if (is.isIdentifier(node.name))
    return [{ name: node.name.text, node, isValue: true, isType: false }];
  return node.name.elements.flatMap((element) =>
    is.isBindingElement(element) ? boundBy(element) : [],
  );
}

function holdsValues({ body }: ts.ModuleDeclaration): boolean {
  if (!body || !is.isModuleBlock(body))
    return !body || !is.isModuleDeclaration(body) || holdsValues(body);
  return body.statements.flatMap(declaredBy).some(({ isValue }) => isValue);
}

/** The names that a statement, or a named expression, declares. Imports are left out. */
export function declaredBy(node: ts.Node): Declared[] {
  if (is.isVariableStatement(node)) return declaredBy(node.declarationList);
  if (is.isVariableDeclarationList(node)) return node.declarations.flatMap(boundBy);
  const { name } = node as ts.NamedDeclaration;
  if (!name || !is.isIdentifier(name)) return [];
  const as = (isValue: boolean, isType: boolean): Declared[] => [
    { name: name.text, node, isValue, isType },
  ];
  if (is.isFunctionDeclaration(node) || is.isFunctionExpression(node) || is.isEnumMember(node))
    return as(true, false);
  if (is.isClassLike(node) || is.isEnumDeclaration(node)) return as(true, true);
  if (is.isModuleDeclaration(node)) return as(holdsValues(node), true);
  const isType =
    is.isInterfaceDeclaration(node) ||
    is.isTypeAliasDeclaration(node) ||
    is.isTypeParameterDeclaration(node);
  return isType ? as(false, true) : [];
}

/** A `var` belongs to its function, however deep in blocks it stands. */
function hoistedIn(node: ts.Node, found: Declared[] = []): Declared[] {
  is.forEachChild(node, (child) => {
    if (is.isVariableDeclarationList(child)) {
      if (!(child.flags & is.NodeFlags.BlockScoped)) found.push(...declaredBy(child));
    } else if (!is.isExpression(child) && !is.isFunctionLike(child) && !is.isClassLike(child)) {
      hoistedIn(child, found);
    }
  });
  return found;
}

function declaredIn(scope: ts.Node): Declared[] {
  const { typeParameters = [], statements = [] } = scope as {
    typeParameters?: ts.Node[];
    statements?: ts.Node[];
  };
  const own = [...typeParameters, ...statements].flatMap(declaredBy);
  if (is.isFunctionExpression(scope) || is.isClassExpression(scope)) own.push(...declaredBy(scope));
  if (is.isFunctionLike(scope)) return [...own, ...scope.parameters.flatMap(boundBy)];
  if (is.isBlock(scope) && is.isFunctionLike(scope.parent)) return [...own, ...hoistedIn(scope)];
  if (is.isCaseBlock(scope)) return scope.clauses.flatMap(declaredIn);
  if (is.isCatchClause(scope))
    return scope.variableDeclaration ? boundBy(scope.variableDeclaration) : [];
  if (is.isEnumDeclaration(scope)) return scope.members.flatMap(declaredBy);
  if (is.isMappedTypeNode(scope)) return declaredBy(scope.typeParameter);
  const isLoop =
    is.isForStatement(scope) || is.isForInStatement(scope) || is.isForOfStatement(scope);
  return isLoop && scope.initializer && is.isVariableDeclarationList(scope.initializer)
    ? declaredBy(scope.initializer)
    : own;
}

/** A method's decorators and computed name run outside it, and so do its parameters' decorators. */
function scopeAround(node: ts.Node): ts.Node | undefined {
  if (!is.isDecorator(node) && !is.isComputedPropertyName(node)) return node.parent;
  const owner = is.isParameter(node.parent) ? node.parent.parent : node.parent;
  return is.isFunctionLike(owner) ? owner.parent : owner;
}

const declarations = new WeakMap<ts.Node, Declared[]>();

/** The file's own declaration that a name stands for there. The compiler's binder is far slower. */
export function findDeclaration(
  use: Pick<ts.Identifier, 'text' | 'parent'>,
  meaning: 'isValue' | 'isType',
): ts.Node | undefined {
  for (let scope: ts.Node | undefined = use.parent; scope; scope = scopeAround(scope)) {
    if (!declarations.has(scope)) declarations.set(scope, declaredIn(scope));
    const found = declarations.get(scope)!.find((one) => one.name === use.text && one[meaning]);
    if (found) return found.node;
  }
  return undefined;
}
