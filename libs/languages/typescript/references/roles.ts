import type ts from 'typescript';
import { isResolved, type Answer, type Definition, type Role } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { isAssignmentTarget } from '../undeclared.js';
import { unwrap } from '../walk.js';
import { isAccess, memberIn } from './declarations.js';

const is = loadCompiler();
const { SyntaxKind: Kind, isTypeNode, isQualifiedName } = is;

const WRAPPERS = new Set([Kind.ParenthesizedExpression, Kind.NonNullExpression]);

/** The key under which each kind of call holds what it calls. */
const CALLEES = new Map([
  [Kind.CallExpression, 'expression'],
  [Kind.NewExpression, 'expression'],
  [Kind.Decorator, 'expression'],
  [Kind.TaggedTemplateExpression, 'tag'],
  [Kind.JsxOpeningElement, 'tagName'],
  [Kind.JsxSelfClosingElement, 'tagName'],
]);

/** The expression that a name ends: `a.b` for `b`, with the brackets around it. */
export function expressionOf(name: ts.Node): ts.Node {
  let node = isAccess(name.parent) && memberIn(name.parent) === name ? name.parent : name;
  while (WRAPPERS.has(node.parent.kind)) node = node.parent;
  return node;
}

function isWritten(node: ts.Node): boolean {
  const inner = unwrap(node);
  let whole = node;
  while (unwrap(whole.parent) === inner) whole = whole.parent;
  return is.isDeleteExpression(whole.parent) || isAssignmentTarget(whole);
}

const isType = ({ kind }: Definition): boolean => kind === 'type';
const isValue = ({ kind }: Definition): boolean =>
  kind === 'variable' || kind === 'function' || kind === 'parameter';

/** Of a type and a value with one name, a use means only one. An export means both. */
export function inMeaningOf(name: ts.Node, answer: Answer): Answer {
  if (!isResolved(answer) || !answer.targets.some(isType) || !answer.targets.some(isValue))
    return answer;
  const { parent } = expressionOf(name);
  if (is.isExportAssignment(parent) || roleOf(name) === 'import') return answer;
  const isOther = is.isPartOfTypeNode(name) ? isValue : isType;
  return { ...answer, targets: answer.targets.filter((one) => !isOther(one)) };
}

/** The role of a name in an expression or a type. */
export function roleOf(name: ts.Node): Role {
  const node = expressionOf(name);
  let { parent } = node;
  const callee = CALLEES.get(parent.kind);
  if (callee) return Reflect.get(parent, callee) === node ? 'call' : 'read';
  if (is.isExpressionWithTypeArguments(parent))
    return is.isHeritageClause(parent.parent) || node.flags & is.NodeFlags.JSDoc
      ? 'inherit'
      : 'read';
  while (isQualifiedName(parent)) parent = parent.parent;
  if (parent.kind === Kind.ImportEqualsDeclaration) return 'import';
  if (isTypeNode(parent) || node.flags & is.NodeFlags.JSDoc) return 'type';
  return isWritten(node) ? 'write' : 'read';
}
