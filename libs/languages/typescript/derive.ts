import {
  excuseUnparsed,
  selectedBy,
  selectFiles,
  type Derivation,
  type SyntaxProblem,
} from '../../language/index.js';
import {
  collectEdges,
  compareText,
  type BlindSpot,
  type Diagnostic,
  type FactName,
  type Mention,
} from '../../model/index.js';
import { adviseOn, type Unresolved } from './advice/advice.js';
import { Aliases } from './aliases.js';
import { readComponents } from './components/read.js';
import { endingsRead, isAsset, isDeclarationFile } from './extensions.js';
import { readImports, type FileImports, type Import } from './imports.js';
import { insightInto } from './kinship.js';
import { Modules, type Module } from './modules.js';
import { Packages } from './packages.js';
import { Programs } from './programs.js';
import { Projects } from './projects.js';
import { PROVENANCES } from './provenances.js';
import { Resolver } from './resolver.js';
import type { TypeScriptSources } from './settings.js';
import { Tree } from './tree.js';

const COMPUTED =
  'The name is computed, which gives no edge. If it loads files of the fixture, add them to "manualEdges" in oracle.overrides.json.';

const TOO_DEEP =
  'It is nested too deeply for the compiler to check, so an import of types alone may count as loaded, and a require may be missed. Split the long expression or chain.';

function globSpots(file: string, { globs }: FileImports): BlindSpot[] {
  return globs.map(({ line, callee, globs: targets }) => ({
    kind: 'glob-import',
    file,
    line,
    message: `${callee} is filled in by a bundler, and gives no edge. Add what it loads to "manualEdges", and the file to "allowUnread".`,
    targets,
  }));
}

/** A declaration file is only read. The script behind it is loaded, unless the import is erased. */
function mentionsOf(file: string, one: Import, isNode: (file: string) => boolean): Mention[] {
  const { read, loaded } = one.targets;
  const ends = [...new Set([read, loaded])].filter((end) => end !== undefined).filter(isNode);
  if (ends.length === 0) return [];
  const { line, container } = one;
  const provenance = isDeclarationFile(file) ? 'type-hint' : one.provenance;
  return (provenance === 'type-hint' ? ends.slice(0, 1) : ends).map((target) => ({
    target,
    line,
    container,
    provenance: isDeclarationFile(target) ? 'type-hint' : provenance,
  }));
}

export async function deriveFacts(
  sources: TypeScriptSources,
  compiler: string,
  kinds: readonly FactName[],
): Promise<Derivation> {
  const tree = new Tree(sources);
  const packages = new Packages(sources, tree);
  const projects = new Projects(sources, tree, packages);
  const aliases = new Aliases(sources);
  const resolver = new Resolver(tree, projects, packages, aliases);
  const nodes = selectFiles(sources, endingsRead(sources));
  const modules = new Modules(tree, resolver, await readComponents(sources, nodes));

  const parsed: Module[] = [];
  const problems: SyntaxProblem[] = [];
  for (const read of nodes.map((file) => modules.read(file))) {
    if ('source' in read) parsed.push(read);
    else problems.push(read);
  }
  const diagnostics: Diagnostic[] = excuseUnparsed(sources, problems, compiler);
  // Before the programs, which also read the configs of excluded files.
  const missingConfigs = projects.missingConfigs(nodes);
  const programs = new Programs(modules, projects, parsed);
  const scans = new Map(
    parsed.map((module) => [module.file, readImports(module, resolver, programs)]),
  );

  for (const { file } of parsed.filter(({ isUnbound }) => isUnbound))
    diagnostics.push({ kind: 'too-deep', file, line: 1, message: TOO_DEEP });

  const selected = new Set(sources.listing.files.filter(selectedBy(sources)));
  const isRead = (file: string): boolean =>
    tree.names.has(file) || (isAsset(file) && (sources.config.assets ?? false));
  const isNode = (file: string): boolean => selected.has(file) && isRead(file);
  const unresolved: Unresolved[] = [];
  const edges = [...scans].flatMap(([file, { imports, computed }]) => {
    for (const line of computed)
      diagnostics.push({ kind: 'dynamic-import', file, line, message: COMPUTED });
    for (const one of imports) {
      const target = one.targets.loaded ?? one.targets.read;
      if (target === undefined || (selected.has(target) && !isRead(target)))
        unresolved.push({ file, site: one, target });
    }
    return collectEdges(
      file,
      imports.flatMap((one) => mentionsOf(file, one, isNode)),
      PROVENANCES,
    );
  });
  const derivation: Derivation = {
    // A JSON file or an asset is a node once something imports it.
    files: [...new Set([...nodes, ...edges.map(({ target }) => target)])].sort(compareText),
    edges,
    blindSpots: [
      ...adviseOn(unresolved, { tree, projects, packages, aliases, resolver }),
      ...[...scans].flatMap(([file, scan]) => globSpots(file, scan)),
      ...missingConfigs,
    ],
    diagnostics,
    warnings: [],
    insight: () =>
      insightInto(nodes, modules, (file) => {
        const [module, scan] = [modules.imported(file), scans.get(file)];
        return module && scan && { ...scan, checker: programs.of(module).getTypeChecker() };
      }),
  };
  if (!kinds.includes('references')) return derivation;
  const { deriveReferences } = await import('./references/derive.js');
  const fixture = { ...derivation, sources, tree, projects, resolver, modules, parsed, scans };
  return { ...derivation, references: deriveReferences(fixture) };
}
