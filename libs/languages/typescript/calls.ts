// The calls that load files: `import()`, `require`, workers, and a bundler's globs.
import { posix } from 'node:path';
import type ts from 'typescript';
import { folderOf } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import type { Module } from './modules.js';
import { pathFromOwnFolder, type Lookup } from './own-place.js';
import { isRelative } from './specifiers.js';
import { lastName, unwrap } from './walk.js';

const is = loadCompiler();

type Call = ts.CallExpression | ts.NewExpression;

export type Load =
  /** The specifier is absent if it is computed. */
  | { how: 'import' | 'require'; specifier?: string }
  /** The globs are from the fixture, and absent if they are not known. */
  | { how: 'glob'; callee: string; globs?: string[] };

const GLOBS = /^(import\.meta\.glob(Eager)?|Astro\.glob)$/;
const CONTEXTS = /^(require\.context|import\.meta\.webpackContext)$/;
const WORKERS = /^(Shared)?Worker$/;

function literalOf(node: ts.Node | undefined): string | undefined {
  const inner = node && unwrap(node);
  return inner && is.isStringLiteralLike(inner) ? inner.text : undefined;
}

/** The variable that a node is the value of. */
function variableGiven(node: ts.Node): string | undefined {
  const owner = is.findAncestor(node.parent, (one) => unwrap(one) !== node);
  return owner && is.isVariableDeclaration(owner) ? lastName(owner.name) : undefined;
}

function globsOf(call: Call, file: string, suffix: string): string[] | undefined {
  const [first] = call.arguments ?? [];
  const patterns = first && is.isArrayLiteralExpression(first) ? first.elements : [first];
  const folder = folderOf(file).replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
  const globs = patterns
    .map(literalOf)
    .filter((one) => !one?.startsWith('!'))
    .map((one) => {
      // A bundler's own root is not known.
      if (one?.startsWith('/')) return `**${posix.normalize(one + suffix)}`;
      return one && isRelative(one) ? posix.join(folder, one + suffix) : undefined;
    });
  return globs.every((one) => one !== undefined) ? globs : undefined;
}

/** Tells what each call in a file loads. */
export function callReader(
  { file, source, nodes, mentions }: Module,
  lookUp: Lookup,
): (call: Call) => Load | undefined {
  const isGlobal = (node: ts.Node, name: string): boolean =>
    is.isIdentifier(node) && node.text === name && !lookUp(node);

  /** The name that a callee has where it comes from, though this file may give it another. */
  function originalName(callee: ts.Node): string | undefined {
    const own = is.isIdentifier(callee) ? lookUp(callee) : undefined;
    const isRenamed = own && (is.isImportSpecifier(own) || is.isBindingElement(own));
    return lastName((isRenamed && own.propertyName) || callee);
  }

  const mayMakeRequire = mentions.some(({ text }) => text === 'createRequire');
  const made = new Set(mayMakeRequire ? nodes.map(variableGiven) : []);

  function readRequire({
    expression: callee,
    arguments: given,
  }: ts.CallExpression): Load | undefined {
    const load: Load = { how: 'require', specifier: literalOf(given[0]) };
    if (is.isPropertyAccessExpression(callee))
      return callee.name.text === 'require' && isGlobal(callee.expression, 'module')
        ? load
        : undefined;
    if (isGlobal(callee, 'require')) return load;
    const own = is.isIdentifier(callee) && made.has(callee.text) ? lookUp(callee) : undefined;
    const call = own && is.isVariableDeclaration(own) && own.initializer && unwrap(own.initializer);
    if (!call || !is.isCallExpression(call) || originalName(call.expression) !== 'createRequire')
      return undefined;
    // One that was made for another place does not start its names from this file.
    const path = pathFromOwnFolder(call.arguments[0], lookUp) ?? '..';
    const isHere = /^(?!\.\.$)[^/]*$/.test(posix.normalize(path).replace(/^\.\/$/, ''));
    return isHere ? load : { how: 'require' };
  }

  let hasWorker: boolean | undefined;

  function readWorker({
    expression: callee,
    arguments: given,
  }: ts.NewExpression): Load | undefined {
    if (
      !(hasWorker ??= source.text.includes('Worker')) ||
      !WORKERS.test(originalName(callee) ?? '')
    )
      return undefined;
    const own = is.isIdentifier(callee) ? lookUp(callee) : undefined;
    const origin =
      own &&
      (is.findAncestor(own, is.isImportDeclaration) ??
        is.findAncestor(own, is.isVariableDeclaration));
    // A class of that name from anywhere else need not load what it is given.
    if (own && !/worker_threads|['"]web-worker['"]/.test(origin?.getText(source) ?? ''))
      return undefined;
    const path = pathFromOwnFolder(given?.[0], lookUp);
    // A file that starts itself has no edge. A bundler takes an alias in such a URL too.
    return path === './'
      ? undefined
      : { how: 'import', specifier: path?.replace(/^\.\/(?=[@~]\/|[$#])/, '') };
  }

  return (call) => {
    if (!call.arguments?.length) return undefined;
    if (is.isNewExpression(call)) return readWorker(call);
    const { expression: callee } = call;
    const isImport =
      callee.kind === is.SyntaxKind.ImportKeyword ||
      (is.isMetaProperty(callee) && callee.name.text === 'defer');
    if (isImport) return { how: 'import', specifier: literalOf(call.arguments[0]) };
    if (is.isPropertyAccessExpression(callee) && /^(glob|context|webpack)/.test(callee.name.text)) {
      const owner = unwrap(callee.expression);
      const name = `${is.isMetaProperty(owner) ? 'import.meta' : lastName(owner)}.${callee.name.text}`;
      const suffix = GLOBS.test(name) ? '' : CONTEXTS.test(name) ? '/**' : undefined;
      if (suffix !== undefined)
        return { how: 'glob', callee: name, globs: globsOf(call, file, suffix) };
    }
    return readRequire(call);
  };
}
