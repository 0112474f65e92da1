// The named things around a node, which give a definition its dotted name and a use its container.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { unwrap } from '../walk.js';
import {
  declarationOf,
  isAccess,
  isAssignment,
  isParameterProperty,
  KINDS,
  memberIn,
  nameNodeOf,
  type Access,
} from './declarations.js';

const is = loadCompiler();
const { SyntaxKind: Kind } = is;

interface Owner {
  /** What the names that are defined here start with. It is empty at the top level. */
  path: string;
  isLocal: boolean;
}

interface Scope extends Owner {
  container: string | null;
  /** What `this.a = 1` gives a member. */
  self?: Owner;
}

const TOP: Scope = { path: '', isLocal: false, container: null };

const BLOCKS = new Set([
  Kind.Block,
  Kind.CaseBlock,
  Kind.CatchClause,
  Kind.ForStatement,
  Kind.ForInStatement,
  Kind.ForOfStatement,
]);

const OPENERS = new Set([
  ...KINDS.keys(),
  ...BLOCKS,
  Kind.SourceFile,
  Kind.ArrowFunction,
  Kind.FunctionType,
  Kind.ConstructorType,
  Kind.CallSignature,
  Kind.ConstructSignature,
  Kind.IndexSignature,
  Kind.ExpressionStatement,
]);

const CONTAINERS = new Set(['module', 'class', 'type']);

const join = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('.');

const textOf = (name: ts.Node | undefined): string | undefined =>
  name && ((name as Partial<ts.Identifier>).text ?? is.tokenToString(name.kind));

/** `A.prototype.b` is `A.b`, `exports.b` is `b`, and `this.b` is a member of the class. */
function ownerOfMember({ expression }: Access, scope: Scope): Owner {
  const parts: (string | undefined)[] = [];
  let root: ts.Node = expression;
  for (; isAccess(root); root = root.expression) parts.unshift(textOf(memberIn(root)));
  const isOwn = root.kind === Kind.ThisKeyword;
  const written = join(isOwn ? '' : textOf(root), ...parts.filter((one) => one !== 'prototype'));
  const inExports = written.replace(/^(module$|(module\.)?exports(\.|$))/, '');
  if (inExports !== written) return { path: inExports, isLocal: false };
  const { path, isLocal } = (isOwn && scope.self) || scope;
  return { path: join(path, written), isLocal };
}

/** Whether a function or class takes its name from what it is assigned to. */
function isNamedByHolder(node: ts.Node): boolean {
  const holder = is.findAncestor(node.parent, (one) => unwrap(one) !== node)!;
  if (isAssignment(holder)) return isAccess(holder.left) && is.isExpressionStatement(holder.parent);
  return is.isExportAssignment(holder) || ('initializer' in holder && KINDS.has(holder.kind));
}

function enterFunction(node: ts.Node, outer: Scope): Scope {
  const isHeld = is.isExpression(node) && isNamedByHolder(node);
  const name = isHeld || is.isArrowFunction(node) ? undefined : textOf(nameNodeOf(node));
  const isAnonymous = !isHeld && !name && is.isExpression(node);
  const path = isAnonymous ? (outer.container ?? '') : join(outer.path, name);
  const own = { path, isLocal: outer.isLocal };
  const container = path || null;
  if (is.isClassLike(node)) return { ...own, container, self: own };
  const isMember = is.isClassElement(node) || is.isObjectLiteralElement(node);
  const keepsThis = is.isArrowFunction(node) || (isHeld && isAssignment(node.parent));
  return { path, container, isLocal: true, self: isMember ? outer : keepsThis ? outer.self : own };
}

function enter(node: ts.Node, outer: Scope): Scope {
  if (BLOCKS.has(node.kind)) return outer.isLocal ? outer : { ...outer, isLocal: true };
  if (is.isFunctionLike(node) || is.isClassLike(node)) return enterFunction(node, outer);
  if (is.isExpressionStatement(node)) {
    const { expression } = node;
    if (!isAssignment(expression) || !isAccess(expression.left)) return outer;
    const self = ownerOfMember(expression.left, outer);
    const value = unwrap(expression.right);
    const name = textOf(memberIn(expression.left));
    const isPlain = name === 'prototype' || (name === 'exports' && !is.isFunctionLike(value));
    const isNaming =
      is.isFunctionLike(value) || is.isClassLike(value) || is.isObjectLiteralExpression(value);
    if (!isNaming) return outer;
    const path = join(self.path, isPlain ? '' : name);
    return { ...outer, ...self, path, self: is.isArrowFunction(value) ? outer.self : self };
  }
  if (is.isTypeParameterDeclaration(node)) return { ...outer, isLocal: true };
  if (node.flags & is.NodeFlags.GlobalAugmentation && is.isModuleDeclaration(node)) return outer;
  const path = join(outer.path, textOf(nameNodeOf(node)));
  const isContainer = CONTAINERS.has(KINDS.get(node.kind)!);
  return { ...outer, path, container: isContainer ? path || null : outer.container };
}

export class Scopes {
  readonly #inside = new Map<ts.Node, Scope>();

  /** The dotted name of the function, class, type or namespace that a node is in. */
  containerOf(node: ts.Node): string | null {
    return this.#around(node).container;
  }

  /** What a defining name belongs to. */
  ownerOf(name: ts.Node): Owner {
    const declaration = declarationOf(name);
    if (isAccess(declaration)) {
      const { parent } = declaration;
      const isStatement = is.isExpressionStatement(parent.parent);
      return ownerOfMember(declaration, this.#around(isStatement ? parent.parent : parent));
    }
    if (isParameterProperty(declaration)) return this.#around(declaration.parent);
    const { path, isLocal } = this.#around(declaration);
    const isOwnName = is.isFunctionExpression(declaration) || is.isClassExpression(declaration);
    const isInner = is.isTypeParameterDeclaration(declaration) || is.isParameter(declaration);
    return { path, isLocal: isLocal || isInner || (isOwnName && path !== '') };
  }

  #around(node: ts.Node): Scope {
    const unseen: ts.Node[] = [];
    let scope: Scope | undefined;
    for (let one = node.parent; !scope; one = one.parent) {
      if (!OPENERS.has(one.kind)) continue;
      scope = one.kind === Kind.SourceFile ? TOP : this.#inside.get(one);
      if (!scope) unseen.push(one);
    }
    for (const one of unseen.reverse()) this.#inside.set(one, (scope = enter(one, scope)));
    return scope;
  }
}
