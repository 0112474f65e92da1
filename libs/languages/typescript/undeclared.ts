// What the compiler exports without declaring, where its declared API has no way to do the job.
// The dependency allows patch releases alone, and the spec holds each of these to `tsc`.
import type ts from 'typescript';
import { loadCompiler } from './compiler.js';

export interface FolderEntries {
  files: readonly string[];
  directories: readonly string[];
}

interface Undeclared {
  matchFiles(
    folder: string,
    extensions: readonly string[],
    excludes: readonly string[] | undefined,
    includes: readonly string[],
    isCaseSensitive: boolean,
    currentFolder: string,
    depth: number | undefined,
    entriesOf: (folder: string) => FolderEntries,
    realPath: (path: string) => string,
  ): string[];
  convertToTSConfig(
    parsed: ts.ParsedCommandLine,
    path: string,
    host: { getCurrentDirectory(): string; useCaseSensitiveFileNames: boolean },
  ): { compilerOptions: Record<string, unknown> };
  getSetExternalModuleIndicator(options: ts.CompilerOptions): (source: ts.SourceFile) => void;
  getJSXImplicitImportBase(options: ts.CompilerOptions, source: ts.SourceFile): string | undefined;
  getJSXRuntimeImport(base: string | undefined, options: ts.CompilerOptions): string | undefined;
  bindSourceFile(source: ts.SourceFile, options: ts.CompilerOptions): void;
  isAssignmentTarget(node: ts.Node): boolean;
  isExpressionNode(node: ts.Node): boolean;
  getModuleInstanceState(node: ts.ModuleDeclaration): number;
  ModuleInstanceState: Record<'Instantiated' | 'NonInstantiated', number>;
  NodeFlags: { Ambient: number };
  getPropertySymbolsFromContextualType(
    key: ts.Node,
    checker: ts.TypeChecker,
    type: ts.Type,
    mayBeOfUnion: boolean,
  ): readonly ts.Symbol[];
}

const compiler = (): Undeclared => loadCompiler() as unknown as Undeclared;

/**
 * Matches a config's `include` against a listing. `ts.sys.readDirectory` would walk the disk, and
 * see links and skipped folders that are not in the hash.
 */
export function listingMatcher(
  root: string,
  entriesOf: (folder: string) => FolderEntries | undefined,
): ts.ParseConfigHost['readDirectory'] {
  const entries = (folder: string): FolderEntries =>
    entriesOf(folder) ?? { files: [], directories: [] };
  return (folder, extensions, excludes, includes, depth) =>
    compiler().matchFiles(
      folder,
      extensions,
      excludes,
      includes,
      true,
      root,
      depth,
      entries,
      String,
    );
}

/** The options as `tsc --showConfig` prints them, for the config at `path` in `folder`. */
export function shownOptions(
  parsed: ts.ParsedCommandLine,
  path: string,
  folder: string,
): Record<string, unknown> {
  const host = { getCurrentDirectory: () => folder, useCaseSensitiveFileNames: true };
  return compiler().convertToTSConfig(parsed, path, host).compilerOptions;
}

/** The folder of the config that `paths` was written in, which may be one that is extended. */
export function folderOfPaths({ options }: ts.ParsedCommandLine): string | undefined {
  return options.pathsBasePath as string | undefined;
}

/** A node's own JSDoc. `getChildren` has it too, but scans every token of the node again. */
export function docCommentsOf(node: ts.Node): readonly ts.Node[] | undefined {
  return (node as { jsDoc?: ts.Node[] }).jsDoc;
}

/** The top-level name of a script. The checker would merge it with those of all other scripts. */
export function scriptLocal(source: ts.SourceFile, name: string): ts.Symbol | undefined {
  const { locals } = source as { locals?: ts.SymbolTable };
  return locals?.get(loadCompiler().escapeLeadingUnderscores(name));
}

/** The names that a bound file adds to the global scope. A module, CommonJS too, adds none. */
export function scriptGlobals(source: ts.SourceFile): ts.Symbol[] {
  const own = source as { locals?: ts.SymbolTable; commonJsModuleIndicator?: ts.Node };
  const isModule = own.commonJsModuleIndicator ?? loadCompiler().isExternalModule(source);
  return isModule ? [] : [...(own.locals?.values() ?? [])];
}

/** Binds a module, and makes some of its top-level names global, as those of a script are. */
export function shareGlobals(
  source: ts.SourceFile,
  options: ts.CompilerOptions,
  isShared: (symbol: ts.Symbol) => boolean,
): void {
  compiler().bindSourceFile(source, options);
  const own = source as { locals?: ts.SymbolTable; jsGlobalAugmentations?: ts.SymbolTable };
  const shared = [...(own.locals ?? [])].filter(([, symbol]) => isShared(symbol));
  own.jsGlobalAugmentations = new Map([...(own.jsGlobalAugmentations ?? []), ...shared]);
}

/** Whether an expression is assigned to, also by `++`, a loop or a pattern. */
export const isAssignmentTarget = (node: ts.Node): boolean => compiler().isAssignmentTarget(node);

/** Whether a node stands where a value is read. */
export const isExpressionNode = (node: ts.Node): boolean => compiler().isExpressionNode(node);

/** Whether a node is under `declare`, or in a declaration file. */
export const isAmbientNode = ({ flags }: ts.Node): boolean =>
  (flags & compiler().NodeFlags.Ambient) !== 0;

/** Whether a file has an `import` or an `export`. The options can make a module of it without. */
export const hasModuleSyntax = (source: ts.SourceFile): boolean =>
  typeof (source as { externalModuleIndicator?: unknown }).externalModuleIndicator === 'object';

/** What the binder makes of a namespace, unless its only values are constant enums. */
export function namespaceFlags(node: ts.ModuleDeclaration): ts.SymbolFlags | undefined {
  const { Instantiated, NonInstantiated } = compiler().ModuleInstanceState;
  const { ValueModule, NamespaceModule } = loadCompiler().SymbolFlags;
  const state = compiler().getModuleInstanceState(node);
  if (state === Instantiated) return ValueModule;
  return state === NonInstantiated ? NamespaceModule : undefined;
}

/** The members that a key or a JSX attribute fills in. A union's discriminants choose among them. */
export function membersFilledBy(
  key: ts.ObjectLiteralElement,
  expected: ts.Type,
  checker: ts.TypeChecker,
): readonly ts.Symbol[] {
  return compiler().getPropertySymbolsFromContextualType(key, checker, expected, false);
}

type Listed = ts.SourceFile & { imports?: readonly ts.StringLiteralLike[] };

/**
 * A tree keeps the imports that its last program found, with the JSX runtime of those options.
 * After this, a new program finds its own.
 */
export function forgetImports(source: Listed): void {
  source.imports = undefined;
}

/** Has the compiler list the imports among a file's statements, and adds `others` for the rest. */
export function listImports(
  source: Listed,
  options: ts.CompilerOptions,
  host: ts.CompilerHost,
  others: readonly ts.StringLiteralLike[],
): void {
  const { text, fileName } = source;
  // It looks for the others in the text.
  source.text = '';
  try {
    loadCompiler().createProgram([fileName], { ...options, noLib: true, lib: undefined }, host);
  } finally {
    source.text = text;
  }
  source.imports = [...source.imports!, ...others];
}

/** While `work` runs, every checker takes these aliases to be resolved already, to `target`. */
export function withAliasesTo<Result>(
  target: ts.Symbol,
  aliases: readonly ts.Symbol[],
  work: () => Result,
): Result {
  // A transient symbol carries what a checker knows of it.
  const { Alias, Transient } = loadCompiler().SymbolFlags;
  for (const alias of aliases) {
    const links = { aliasTarget: target, immediateTarget: target, checkFlags: 0 };
    Object.assign(alias, { flags: Alias | Transient, links });
  }
  try {
    return work();
  } finally {
    for (const alias of aliases) Object.assign(alias, { flags: Alias, links: undefined });
  }
}

/** Whether an alias leads through `import type` or `export type`, and so gives no value. */
export function isTypeOnlyAlias(checker: ts.TypeChecker, alias: ts.Symbol): boolean {
  const own = checker as unknown as { getTypeOnlyAliasDeclaration(one: ts.Symbol): unknown };
  return own.getTypeOnlyAliasDeclaration(alias) !== undefined;
}

/** Decides whether a file is a module, as a program with these options would. */
export function moduleDetector(options: ts.CompilerOptions): (source: ts.SourceFile) => void {
  return compiler().getSetExternalModuleIndicator(options);
}

/** The module that the compiler takes a file's JSX functions from, if the file does not import them. */
export function jsxRuntimeOf(
  source: ts.SourceFile,
  options: ts.CompilerOptions,
): string | undefined {
  return compiler().getJSXRuntimeImport(
    compiler().getJSXImplicitImportBase(options, source),
    options,
  );
}

/** With this a name resolves to the script that runs, and never to a declaration file. */
export const SCRIPTS_ONLY: ts.CompilerOptions = { noDtsResolution: true };

/** With this `a.ts` is emitted even if `a.tsx` or `a.js` is there too. */
export const ANY_OUTPUT_PATH: ts.CompilerOptions = { suppressOutputPathCheck: true };

interface EmitResolver {
  markLinkedReferences: (node: ts.Node) => void;
  isReferencedAliasDeclaration: (node: ts.Node) => boolean;
}

/**
 * Under `noCheck` an emit shows each node to the checker, which notes the imports that it uses.
 * While `emit` runs, it is shown only the nodes that `matters`, which can ask what is noted so far.
 */
export function markingOnly(
  checker: ts.TypeChecker,
  matters: (node: ts.Node, isNoted: (declaration: ts.Node) => boolean) => boolean,
  emit: () => void,
): void {
  const own = checker as unknown as { getEmitResolver(...args: unknown[]): EmitResolver };
  const resolver = own.getEmitResolver(undefined, undefined, true);
  const { markLinkedReferences: mark, isReferencedAliasDeclaration: isNoted } = resolver;
  resolver.markLinkedReferences = (node) => matters(node, isNoted) && mark(node);
  try {
    emit();
  } finally {
    resolver.markLinkedReferences = mark;
  }
}
