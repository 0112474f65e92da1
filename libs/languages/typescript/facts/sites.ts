// Every place where a file names another, read from its syntax.
import type ts from 'typescript';
import { callReader } from '../calls.js';
import { loadCompiler } from '../compiler.js';
import { isJavaScript } from '../extensions.js';
import { declaredName, mayDeclare, requestFor, type Module } from '../modules.js';
import { lineAt } from '../parse.js';
import { isFelt } from '../shared-programs.js';
import { isErasable, namesBound, nameTaken, saysType, type Erasable } from '../statements.js';
import { jsxRuntimeOf } from '../undeclared.js';
import { standingOf } from '../walk.js';
import { readExports } from './exports.js';
import type { Binding, Directive, FileFacts, Lookups, Naming, RequestOf, Sites } from './facts.js';
import { lookUpIn } from './lookups.js';
import { readReach } from './reach.js';
import { useReader } from './uses.js';

const is = loadCompiler();
const { SyntaxKind, ModuleKind } = is;

function directivesOf(source: ts.SourceFile): Directive[] {
  const read = (to: Directive['to'], { fileName, pos, resolutionMode }: ts.FileReference) =>
    ({ to, specifier: fileName, mode: resolutionMode, line: lineAt(source, pos) }) as const;
  return [
    ...source.referencedFiles.map((one) => read('path', one)),
    ...source.typeReferenceDirectives.map((one) => read('types', one)),
  ];
}

/** It gives none for a statement that stays whatever its module holds. */
function bindingsOf(node: Erasable, useOf: ReturnType<typeof useReader>): Binding[] | undefined {
  if (node.modifiers) return [{ use: { as: 'more' } }];
  if (is.isExportDeclaration(node)) {
    const { exportClause: clause } = node;
    if (!clause || !is.isNamedExports(clause)) return undefined;
    return clause.elements
      .filter(({ isTypeOnly }) => !isTypeOnly)
      .map((one) => ({ takes: nameTaken(one), use: { as: 're-export' } }));
  }
  if (is.isImportDeclaration(node) && !node.importClause) return undefined;
  return namesBound(node)
    .filter(({ parent }) => !is.isTypeOnlyImportDeclaration(parent))
    .map((name) => ({ takes: nameTaken(name.parent), use: useOf(name) }));
}

/** Tells when a declaration loads its module, and what could erase it. */
function declarationReader(
  module: Module,
  options: ts.CompilerOptions,
): (node: ts.Node) => Pick<Naming, 'provenance' | 'erasable'> {
  const { source, isUnbound } = module;
  const indexes = new Map<ts.Node, number>(source.statements.map((one, index) => [one, index]));
  const useOf = useReader(module, options);
  return (node) => {
    if (!isErasable(node) || source.isDeclarationFile) return { provenance: 'type-hint' };
    const phase = is.isImportDeclaration(node) ? node.importClause?.phaseModifier : undefined;
    const provenance = phase === SyntaxKind.DeferKeyword ? 'runtime-import' : 'module-import';
    // JavaScript has no types to erase, so each of its imports runs.
    if (isJavaScript(source.fileName)) return { provenance };
    const index = indexes.get(node);
    if (index === undefined || saysType(node)) return { provenance: 'type-hint' };
    if (isUnbound || (options.verbatimModuleSyntax && !node.modifiers)) return { provenance };
    const bindings = bindingsOf(node, useOf);
    return bindings ? { provenance, erasable: { index, bindings } } : { provenance };
  };
}

function readSites(
  module: Module,
  options: ts.CompilerOptions,
  checker: () => ts.TypeChecker,
): Sites & { lookups: Lookups } {
  const { source, firstJsx, component, isUnbound } = module;
  const requestOf: RequestOf = (name) => requestFor(name, source, options);
  const found: Sites = { directives: directivesOf(source), namings: [], computed: [], globs: [] };
  const { lookUp, lookups } = lookUpIn(module, checker);
  const readCall = callReader(module, lookUp);
  const readDeclaration = declarationReader(module, options);

  for (const node of module.nodes) {
    const isDeclaration = mayDeclare(node);
    const name = isDeclaration ? declaredName(node) : undefined;
    const load = isDeclaration ? undefined : readCall(node as ts.CallExpression);
    if (!name && !load) continue;
    const line = lineAt(source, node.getStart(source));
    const { container, isDeferred, isType } = standingOf(node);
    if (name) {
      const by = isUnbound ? 'piece' : 'declaration';
      found.namings.push({ ...requestOf(name), line, container, by, ...readDeclaration(node) });
    } else if (load?.how === 'glob') found.globs.push({ line, ...load });
    else if (load?.specifier === undefined) found.computed.push(line);
    else {
      const isRequired = load.how === 'require';
      const mode = isRequired ? ModuleKind.CommonJS : ModuleKind.ESNext;
      const when = isRequired && !isDeferred ? 'module-import' : 'runtime-import';
      const provenance = isType ? 'type-hint' : when;
      const { specifier } = load;
      found.namings.push({ specifier, mode, isRequired, line, container, provenance });
    }
  }

  const runtime = firstJsx && jsxRuntimeOf(source, options);
  if (runtime)
    found.namings.push({
      specifier: runtime,
      mode: source.impliedNodeFormat,
      line: lineAt(source, firstJsx.getStart(source)),
      container: null,
      // Where the emit leaves JSX as it is, the compiler takes only the types from that module.
      provenance: 'type-hint',
      by: isUnbound ? undefined : 'jsx',
    });
  for (const { specifier, line } of component?.linked ?? [])
    found.namings.push({ specifier, line, container: null, provenance: 'module-import' });
  for (const piece of module.pieces.map((one) => readSites(one, options, checker))) {
    found.directives.push(...piece.directives);
    found.namings.push(...piece.namings);
    found.computed.push(...piece.computed);
    found.globs.push(...piece.globs);
  }
  return { ...found, lookups: lookups() };
}

/** `checker` is called only if a name must be looked up. */
export function readFacts(
  module: Module,
  options: ts.CompilerOptions,
  checker: () => ts.TypeChecker,
): FileFacts {
  const { source, isUnbound } = module;
  const requestOf: RequestOf = (name) => requestFor(name, source, options);
  return {
    ...readSites(module, options, checker),
    exports: isUnbound ? undefined : readExports(module, requestOf),
    reach: readReach(module, requestOf),
    isFelt: isFelt(source),
    isUnbound,
  };
}
