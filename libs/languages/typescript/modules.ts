// The fixture's files as syntax trees. Each is parsed once, and shared by all programs.
import type ts from 'typescript';
import type { SyntaxProblem } from '../../language/index.js';
import { InputError, remember } from '../../model/index.js';
import type { Component } from './components/component.js';
import { loadCompiler } from './compiler.js';
import { isComponent } from './extensions.js';
import { parseFile } from './parse.js';
import type { Request, Resolver, Targets } from './resolver.js';
import { isErasable, namesBound } from './statements.js';
import type { Tree } from './tree.js';
import { moduleDetector } from './undeclared.js';
import { walk } from './walk.js';

const is = loadCompiler();
const { SyntaxKind } = is;

/** The binder recurses, and a tree much deeper than this would use up its stack. */
export const MOST_DEPTH = 800;

const MAY_IMPORT = new Set([
  SyntaxKind.ImportDeclaration,
  SyntaxKind.ImportEqualsDeclaration,
  SyntaxKind.ImportType,
  SyntaxKind.JSDocImportTag,
  SyntaxKind.ExportDeclaration,
  SyntaxKind.ModuleDeclaration,
  SyntaxKind.CallExpression,
  SyntaxKind.NewExpression,
]);

const OPENS_JSX = new Set([
  SyntaxKind.JsxOpeningElement,
  SyntaxKind.JsxSelfClosingElement,
  SyntaxKind.JsxOpeningFragment,
]);

export interface Module {
  file: string;
  source: ts.SourceFile;
  /** The nodes of the kinds that can name another file. */
  nodes: ts.Node[];
  /** The identifiers that are spelled as an import of the file is, or as `require` or `createRequire`. */
  mentions: ts.Identifier[];
  firstJsx?: ts.Node;
  /** What the names in its declarations resolve to. */
  declared: Map<ts.Node, Targets>;
  component?: Component;
  /** The code of a component that is not in `source`. */
  pieces: Module[];
  /** No program holds it, so it is read by its syntax alone. It is a piece, or nested too deeply. */
  isUnbound: boolean;
}

/** The name in a declaration or a type. Those in calls are no concern of the binder's. */
export function declaredName(node: ts.Node): ts.StringLiteralLike | undefined {
  let name: ts.Node | undefined;
  if (is.isImportDeclaration(node) || is.isExportDeclaration(node) || is.isJSDocImportTag(node))
    name = node.moduleSpecifier;
  else if (is.isImportEqualsDeclaration(node) && is.isExternalModuleReference(node.moduleReference))
    name = node.moduleReference.expression;
  else if (is.isImportTypeNode(node) && is.isLiteralTypeNode(node.argument))
    name = node.argument.literal;
  // In a script, `declare module` declares a module. Anywhere else it adds to one.
  else if (is.isModuleDeclaration(node))
    name =
      !is.isSourceFile(node.parent) || is.isExternalModule(node.parent) ? node.name : undefined;
  return name && is.isStringLiteralLike(name) ? name : undefined;
}

export const mayDeclare = ({ kind }: ts.Node): boolean =>
  kind !== SyntaxKind.CallExpression && kind !== SyntaxKind.NewExpression;

export const requestFor = (
  name: ts.StringLiteralLike,
  source: ts.SourceFile,
  options: ts.CompilerOptions,
): Request => ({ specifier: name.text, mode: is.getModeForUsageLocation(source, name, options) });

export class Modules {
  readonly #tree: Tree;
  readonly #resolver: Resolver;
  readonly #components: ReadonlyMap<string, Component | SyntaxProblem>;
  readonly #read = new Map<string, Module | SyntaxProblem>();

  constructor(
    tree: Tree,
    resolver: Resolver,
    components: ReadonlyMap<string, Component | SyntaxProblem>,
  ) {
    this.#tree = tree;
    this.#resolver = resolver;
    this.#components = components;
  }

  read(file: string): Module | SyntaxProblem {
    return remember(this.#read, file, () => this.#parse(file));
  }

  /** It is not kept, since moving trees that stay alive is most of the garbage collector's work. */
  readOnce(file: string): Module | SyntaxProblem {
    return this.#read.get(file) ?? this.#parse(file);
  }

  /** All that the tree of a file is made from, but for its options. */
  inputOf(file: string): string {
    const component = this.#components.get(file);
    if (!component) return this.#tree.read(file) ?? '';
    return JSON.stringify([component, 'uses' in component && [...component.uses]]);
  }

  imported(file: string | undefined): Module | undefined {
    return this.ifBound(file, (one) => this.read(one));
  }

  /** Reads a file that is imported. It need not be a node, and then nothing wrong with it counts. */
  ifBound<Read extends { isUnbound: boolean }>(
    file: string | undefined,
    readWith: (file: string) => Read | SyntaxProblem,
  ): Read | undefined {
    if (file === undefined || file.endsWith('.json') || !this.#tree.names.has(file))
      return undefined;
    if (isComponent(file) && !this.#components.has(file)) return undefined;
    try {
      const read = readWith(file);
      return 'isUnbound' in read && !read.isUnbound ? read : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  #parse(file: string): Module | SyntaxProblem {
    const component = this.#components.get(file);
    if (component && 'message' in component) return component;
    const options = this.#resolver.optionsOf(file);
    const path = this.#tree.absolute(file) + (component?.suffix ?? '');
    const parsed = parseFile(path, component?.code ?? this.#tree.read(file) ?? '', {
      impliedNodeFormat: this.#resolver.formatOf(file),
      setExternalModuleIndicator: moduleDetector(
        component ? { moduleDetection: is.ModuleDetectionKind.Force } : options,
      ),
    });
    if (!('source' in parsed)) return { file, ...parsed };

    const pieces: ts.SourceFile[] = [];
    for (const text of component?.apart ?? []) {
      const piece = parseFile(`${path}.ts`, text);
      if (!('source' in piece)) return { file, ...piece };
      pieces.push(piece.source);
    }
    for (const text of component?.loaders ?? [])
      pieces.push(is.createSourceFile(`${path}.ts`, text, is.ScriptTarget.Latest));
    return {
      ...this.#survey(file, parsed.source),
      component,
      pieces: pieces.map((source) => ({ ...this.#survey(file, source), isUnbound: true })),
    };
  }

  #survey(file: string, source: ts.SourceFile): Module {
    const nodes: ts.Node[] = [];
    const mentions: ts.Identifier[] = [];
    const bound = source.statements.filter(isErasable).flatMap(namesBound);
    const sought = new Set([
      'require',
      'createRequire',
      ...bound.map(({ escapedText }) => escapedText),
    ]);
    let firstJsx: ts.Node | undefined;
    const depth = walk(source, (node, kind) => {
      if (kind === SyntaxKind.Identifier) {
        if (sought.has((node as ts.Identifier).escapedText)) mentions.push(node as ts.Identifier);
      } else if (MAY_IMPORT.has(kind)) nodes.push(node);
      // The walk goes from the end of the file to its start.
      else if (OPENS_JSX.has(kind)) firstJsx = node;
    });
    const declared = new Map<ts.Node, Targets>();
    const options = this.#resolver.optionsOf(file);
    for (const name of nodes.filter(mayDeclare).map(declaredName))
      if (name) declared.set(name, this.#resolver.resolve(requestFor(name, source, options), file));
    const isUnbound = depth > MOST_DEPTH;
    return { file, source, nodes, mentions, firstJsx, declared, pieces: [], isUnbound };
  }
}
