import type ts from 'typescript';
import { loadCompiler } from './compiler.js';
import { isInOwnFolder } from './own-folder.js';
import { findDeclaration } from './scopes.js';
import { nodesAround, offsetsOf } from './walk.js';

const is = loadCompiler();

/** The variables that hold what `createRequire` returned, under whatever name that was imported. */
function madeRequires(source: ts.SourceFile): Map<ts.Node, string> {
  const around = (words: string[]): ts.Node[] =>
    [...nodesAround(source, offsetsOf(source, words))].map(([node]) => node);
  const factories = ['createRequire'];
  for (const node of around(factories)) {
    if (!is.isImportSpecifier(node) && !is.isBindingElement(node)) continue;
    if (node.propertyName?.getText(source) === 'createRequire')
      factories.push(node.name.getText(source));
  }
  const isMade = ({ initializer: call }: ts.VariableDeclaration): boolean =>
    call !== undefined &&
    is.isCallExpression(call) &&
    factories.includes(call.expression.getText(source).split('.').at(-1)!);
  const variables = around(factories).filter(is.isVariableDeclaration).filter(isMade);
  return new Map(variables.map((one) => [one, one.name.getText(source)]));
}

/** `declare` says what is there already, and so has neither a value nor a body. */
function isAmbient(node: ts.Node): boolean {
  if (is.isFunctionDeclaration(node)) return !node.body;
  return is.isVariableDeclaration(node) && !node.initializer && node.type !== undefined;
}

/** The names under which a file has Node's `require`, and a test for a call of it. */
export function findRequires(source: ts.SourceFile): {
  names: string[];
  isRequire: (callee: ts.Expression) => boolean;
  /** It was made for another place, so its names do not start from this file. */
  isForeign: (callee: ts.Expression) => boolean;
} {
  const made = madeRequires(source);
  const names = ['require', ...made.values()];
  const isGlobal = (node: ts.Expression, name: string): boolean => {
    if (!is.isIdentifier(node) || node.text !== name) return false;
    const own = findDeclaration(node, 'isValue');
    return !own || isAmbient(own);
  };
  const isRequire = (callee: ts.Expression): boolean => {
    if (is.isPropertyAccessExpression(callee))
      return callee.name.text === 'require' && isGlobal(callee.expression, 'module');
    if (!is.isIdentifier(callee) || !names.includes(callee.text)) return false;
    return isGlobal(callee, 'require') || made.has(findDeclaration(callee, 'isValue') ?? callee);
  };
  const isForeign = (callee: ts.Expression): boolean => {
    const own = is.isIdentifier(callee) ? findDeclaration(callee, 'isValue') : undefined;
    if (!own || !made.has(own)) return false;
    const call = (own as ts.VariableDeclaration).initializer as ts.CallExpression;
    Object.assign(call, { parent: own });
    return !isInOwnFolder(call);
  };
  return { names, isRequire, isForeign };
}
