// Finds a file's own declaration of a name, and notes what another file could change about that.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import type { Module } from '../modules.js';
import type { Lookup } from '../own-place.js';
import { scriptLocal } from '../undeclared.js';
import { lastName, walk } from '../walk.js';
import type { Lookups } from './facts.js';
import { isMerged } from './uses.js';

const is = loadCompiler();
const { SymbolFlags } = is;

/** `declare` says what is there already, and so has neither a value nor a body. */
function isAmbient(node: ts.Node): boolean {
  if (is.isFunctionDeclaration(node)) return !node.body;
  if (is.isVariableDeclaration(node)) return !node.initializer && node.type !== undefined;
  // The binder declares `module` itself, in a file that assigns to its exports.
  return is.isSourceFile(node);
}

/** For a file that cannot be bound: a declaration of each name, whatever its scope. */
function declarationsIn(source: ts.SourceFile): Map<string, ts.Declaration> {
  const found = new Map<string, ts.Declaration>();
  walk(source, (node) => {
    const declares =
      is.isVariableDeclaration(node) ||
      is.isParameter(node) ||
      is.isBindingElement(node) ||
      is.isFunctionDeclaration(node) ||
      is.isImportSpecifier(node);
    const name = declares && node.name && lastName(node.name);
    if (name && !isAmbient(node)) found.set(name, node);
  });
  return found;
}

/** As in `require(…)`, `require.main` and `typeof require`. */
function isOnlyRead(name: ts.Identifier): boolean {
  const { parent } = name;
  const reads =
    is.isCallExpression(parent) ||
    is.isPropertyAccessExpression(parent) ||
    is.isTypeOfExpression(parent);
  return reads && parent.expression === name;
}

/** The checker is made only if a name may be declared. */
export function lookUpIn(
  { source, mentions, isUnbound }: Module,
  checker: () => ts.TypeChecker,
): { lookUp: Lookup; lookups: () => Lookups } {
  const anywhere = isUnbound ? declarationsIn(source) : undefined;
  const hasRequire = mentions.some((one) => one.text === 'require' && !isOnlyRead(one));
  const names = new Set<string>();
  let isOpen = false;

  const lookUp: Lookup = (name) => {
    if (anywhere) return anywhere.get(name.text);
    names.add(name.text);
    isOpen ||= is.findAncestor(name, isMerged) !== undefined;
    if (name.text === 'require' && !hasRequire && !isOpen) return undefined;
    const symbol =
      checker().resolveName(name.text, name, SymbolFlags.Value, true) ??
      scriptLocal(source, name.text);
    return symbol && symbol.flags & (SymbolFlags.Value | SymbolFlags.Alias)
      ? symbol.declarations?.find((one) => !isAmbient(one))
      : undefined;
  };
  return {
    lookUp,
    lookups: () => ({ names: [...names], isOpen }),
  };
}
