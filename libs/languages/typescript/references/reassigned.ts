// What is assigned more than once. The checker follows an alias to one value, and misses the others.
import type ts from 'typescript';
import { remember } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { isJavaScript } from '../extensions.js';
import { isAssignmentTarget } from '../undeclared.js';
import { walk } from '../walk.js';
import { isAccess, isAssignment, memberIn } from './declarations.js';
import { loadedName } from './specifiers.js';
import type { Trees } from './trees.js';

const is = loadCompiler();

export const isModuleExports = (node: ts.Node): boolean =>
  isAccess(node) &&
  is.isIdentifier(node.expression) &&
  node.expression.text === 'module' &&
  (memberIn(node) as Partial<ts.Identifier>).text === 'exports';

/** `module.exports = exports` changes nothing. */
const isOwnExports = (node: ts.Node): boolean => is.isIdentifier(node) && node.text === 'exports';

interface Writes {
  /** The names that are assigned to, by their text. */
  names: Map<string, ts.Identifier[]>;
  /** The values that `module.exports` is given. */
  exported: ts.Expression[];
}

function findWrites(source: ts.SourceFile): Writes {
  const writes: Writes = { names: new Map(), exported: [] };
  walk(source, (node) => {
    if (is.isIdentifier(node) && isAssignmentTarget(node))
      remember(writes.names, node.text, () => []).push(node);
    else if (isAssignment(node) && isModuleExports(node.left) && !isOwnExports(node.right))
      writes.exported.push(node.right);
  });
  return writes;
}

export class Reassigned {
  readonly #checker: ts.TypeChecker;
  readonly #trees: Trees;
  readonly #writes = new Map<ts.SourceFile, Writes>();

  constructor(checker: ts.TypeChecker, trees: Trees) {
    this.#checker = checker;
    this.#trees = trees;
  }

  /** Whether an export is assigned twice, or a required variable again. */
  isAlias({ declarations = [] }: ts.Symbol): boolean {
    const assigned = declarations.filter(
      (one) =>
        isAssignment(one) ||
        is.isShorthandPropertyAssignment(one) ||
        (isAccess(one) && isAssignment(one.parent)),
    );
    return assigned.length > 1 || declarations.some((one) => this.writesTo(one).length > 0);
  }

  /** Whether a file gives `module.exports` several values, or hands on a module that does. */
  hasSeveralExports(source: ts.SourceFile | undefined): boolean {
    const seen = new Set<ts.SourceFile>();
    for (let one = source; one && isJavaScript(one.fileName) && !seen.has(one);) {
      seen.add(one);
      const { exported } = this.#writesIn(one);
      if (exported.length !== 1) return exported.length > 1;
      one = this.#treeOf(loadedName(exported[0]!));
    }
    return false;
  }

  /** The same for the module that a string names. */
  isModule(specifier: ts.StringLiteralLike | undefined): boolean {
    return this.hasSeveralExports(this.#treeOf(specifier));
  }

  /** The names by which a variable is assigned after its declaration. */
  writesTo(declaration: ts.Node): ts.Identifier[] {
    if (!is.isVariableDeclaration(declaration) && !is.isBindingElement(declaration)) return [];
    const { name } = declaration;
    const isConstant = is.getCombinedNodeFlags(declaration) & is.NodeFlags.Const;
    if (isConstant || !is.isIdentifier(name)) return [];
    const { names } = this.#writesIn(declaration.getSourceFile());
    const meaning = is.SymbolFlags.Value | is.SymbolFlags.Alias;
    return (names.get(name.text) ?? []).filter((one) =>
      this.#checker.resolveName(one.text, one, meaning, false)?.declarations?.includes(declaration),
    );
  }

  #writesIn(source: ts.SourceFile): Writes {
    return remember(this.#writes, source, () => findWrites(source));
  }

  #treeOf(specifier: ts.StringLiteralLike | undefined): ts.SourceFile | undefined {
    const file = specifier && this.#trees.targetsOf(specifier).read;
    return file === undefined ? undefined : this.#trees.of(file);
  }
}
