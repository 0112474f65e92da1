// Every place where a file names another, with the provenance that the compiler gives it.
import type ts from 'typescript';
import type { Site } from '../../model/index.js';
import { callReader } from './calls.js';
import { loadCompiler } from './compiler.js';
import { addedImports, isErasable, loadingStatements } from './emit.js';
import { isJavaScript } from './extensions.js';
import { declaredName, type Module } from './modules.js';
import { lineAt } from './parse.js';
import type { Programs } from './programs.js';
import type { ProvenanceName } from './provenances.js';
import type { Request, Resolver, Targets } from './resolver.js';
import { isRelative } from './specifiers.js';
import { jsxRuntimeOf } from './undeclared.js';
import { standingOf } from './walk.js';

const is = loadCompiler();
const { SyntaxKind, ModuleKind } = is;

export interface Import extends Site<ProvenanceName> {
  specifier: string;
  targets: Targets;
  /** Its declaration, if it has one. */
  node?: ts.Node;
  /** It is a `/// <reference>` line. */
  isReference?: boolean;
}

export interface FileImports {
  imports: Import[];
  /** The lines of the loads whose name is computed. */
  computed: number[];
  globs: { line: number; callee: string; globs?: string[] }[];
}

/** `/// <reference>` lines. One that names a package's types is no concern of the fixture's. */
function referencesOf({ file, source }: Module, resolver: Resolver): Import[] {
  const toImport = ({ fileName, pos }: ts.FileReference, read?: string): Import => ({
    specifier: fileName,
    line: lineAt(source, pos),
    container: null,
    provenance: 'type-hint',
    targets: { read },
    isReference: true,
  });
  return [
    ...source.referencedFiles.map((one) =>
      toImport(one, resolver.resolveReference(one.fileName, file)),
    ),
    ...source.typeReferenceDirectives
      .map((one) => toImport(one, resolver.resolveTypes(one, file)))
      .filter(({ specifier, targets }) => targets.read ?? isRelative(specifier)),
  ];
}

/** The program is made only if syntax cannot decide. */
export function readImports(module: Module, resolver: Resolver, programs: Programs): FileImports {
  const { file, source, declared, firstJsx, component } = module;
  const found: FileImports = { imports: referencesOf(module, resolver), computed: [], globs: [] };
  const add = (request: Request, site: Site<ProvenanceName>): void => {
    found.imports.push({
      ...site,
      specifier: request.specifier,
      targets: resolver.resolve(request, file),
    });
  };
  const readCall = callReader(module, () => programs.of(module).getTypeChecker());

  let loading: Set<ts.Node> | undefined;
  function provenanceOf(node: ts.Node): ProvenanceName {
    if (!isErasable(node) || source.isDeclarationFile) return 'type-hint';
    // JavaScript has no types to erase, so each of its imports runs.
    if (
      !isJavaScript(source.fileName) &&
      !(loading ??= loadingStatements(programs, module)).has(node)
    )
      return 'type-hint';
    const phase = is.isImportDeclaration(node) ? node.importClause?.phaseModifier : undefined;
    return phase === SyntaxKind.DeferKeyword ? 'runtime-import' : 'module-import';
  }

  for (const node of module.nodes) {
    const name = declaredName(node);
    const load = is.isCallExpression(node) || is.isNewExpression(node) ? readCall(node) : undefined;
    if (!name && !load) continue;
    const line = lineAt(source, node.getStart(source));
    const { container, isDeferred, isType } = standingOf(node);
    if (name) {
      found.imports.push({
        line,
        container,
        // A file that imports only packages is never emitted.
        get provenance() {
          return provenanceOf(node);
        },
        specifier: name.text,
        targets: declared.get(name)!,
        node,
      });
    } else if (load?.how === 'glob') found.globs.push({ line, ...load });
    else if (load?.specifier === undefined) found.computed.push(line);
    else {
      const isRequired = load.how === 'require';
      const mode = isRequired ? ModuleKind.CommonJS : ModuleKind.ESNext;
      const when = isRequired && !isDeferred ? 'module-import' : 'runtime-import';
      add(
        { ...load, specifier: load.specifier, mode, isRequired },
        { line, container, provenance: isType ? 'type-hint' : when },
      );
    }
  }

  const runtime = firstJsx && jsxRuntimeOf(source, resolver.optionsOf(file));
  if (runtime) {
    const site = { line: lineAt(source, firstJsx.getStart(source)), container: null };
    const request = { specifier: runtime, mode: source.impliedNodeFormat };
    const { read, loaded } = resolver.resolve(request, file);
    const added =
      (read ?? loaded) && !module.isUnbound
        ? programs.following(module, (program) => addedImports(program, module))
        : [];
    // Where the emit leaves JSX as it is, the compiler takes only the types from that module.
    if (!added.includes(runtime)) add(request, { ...site, provenance: 'type-hint' });
    for (const specifier of added)
      add({ ...request, specifier }, { ...site, provenance: 'module-import' });
  }
  for (const { specifier, line } of component?.linked ?? [])
    add({ specifier }, { line, container: null, provenance: 'module-import' });
  for (const piece of module.pieces.map((one) => readImports(one, resolver, programs))) {
    found.imports.push(...piece.imports);
    found.computed.push(...piece.computed);
    found.globs.push(...piece.globs);
  }
  return found;
}
