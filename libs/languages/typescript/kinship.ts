import type ts from 'typescript';
import type { Insight } from '../../language/index.js';
import { folderOf, remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import type { Import } from './imports.js';
import { declaredName, type Module, type Modules } from './modules.js';
import { isErasable, namesBound, nameTaken } from './statements.js';

const is = loadCompiler();

interface Reading {
  module: Module;
  imports: readonly Import[];
  checker: ts.TypeChecker;
}

const stemOf = (file: string): string => file.replace(/(\.d)?\.[cm]?[jt]sx?$/, '');

/** The files that a file's imports name, and those that they take the imported names from. */
function filesBehind({ module: start, imports, checker }: Reading, modules: Modules): Set<string> {
  const seen = new Set<string>();
  const targetOf = ({ declared }: Module, node: ts.Node | undefined): string | undefined => {
    const name = node && declaredName(node);
    return name && declared.get(name)?.read;
  };
  const symbolOf = (file: string | undefined): ts.Symbol | undefined => {
    const module = modules.imported(file);
    return module && checker.getSymbolAtLocation(module.source);
  };

  // A list, since a chain of re-exports can be longer than the stack is deep.
  const waiting: [file: string | undefined, name: string | undefined][] = [];
  const follow = (...step: (typeof waiting)[number]): void => void waiting.push(step);

  function visit(file: string | undefined, name: string | undefined): void {
    if (file === undefined || seen.has(`${file}\0${name}`)) return;
    seen.add(`${file}\0${name}`);
    const module = modules.imported(file);
    const own = [...(symbolOf(file)?.exports?.values() ?? [])].filter(
      (one) => name === undefined || one.name === name,
    );
    if (!module) return;
    for (const alias of own.filter(({ flags }) => flags & is.SymbolFlags.Alias)) {
      // `export { a }` passes on what the file has imported.
      const steps = [alias, checker.getImmediateAliasedSymbol(alias)].flatMap(
        (one) => one?.declarations?.filter((node) => node.getSourceFile() === module.source) ?? [],
      );
      for (const node of steps)
        follow(targetOf(module, is.findAncestor(node, isErasable)), nameTaken(node));
    }
    if (name !== undefined && own.length > 0) return;
    for (const star of module.source.statements.filter(is.isExportDeclaration))
      if (!star.exportClause) follow(targetOf(module, star), name);
  }

  for (const one of [start, ...start.pieces])
    for (const node of one.nodes) {
      const bound = isErasable(node) && !is.isExportDeclaration(node) && namesBound(node);
      for (const name of bound ? bound.map(({ parent }) => nameTaken(parent)) : [undefined])
        follow(targetOf(one, node), name);
    }
  for (const { by, targets } of imports)
    if (by !== 'declaration' && by !== 'piece') follow(targets.read, undefined);
  for (const [file, name] of waiting) visit(file, name);
  return new Set([...seen].map((key) => key.split('\0')[0]!));
}

export function insightInto(
  nodes: readonly string[],
  modules: Modules,
  readingOf: (file: string) => Reading | undefined,
): Insight {
  const reached = new Map<string, Set<string>>();
  const reachedFrom = (source: string): Set<string> =>
    remember(reached, source, () => {
      const reading = readingOf(source);
      return reading ? filesBehind(reading, modules) : new Set();
    });

  return {
    moduleNames: (file) => [stemOf(file)],
    moduleFile: (name) =>
      [name, `${name}/index`].flatMap((stem) => nodes.filter((file) => stemOf(file) === stem))[0],
    kinship: {
      reexports: (source, target) => reachedFrom(source).has(target),
      ancestors: (_, target, trueTargets) =>
        /(^|\/)index$/.test(stemOf(target)) &&
        trueTargets.some((file) => file.startsWith(folderOf(target))),
      stubs: (source, target, trueTargets) =>
        [source, ...trueTargets].some((file) => stemOf(file) === stemOf(target)),
    },
  };
}
