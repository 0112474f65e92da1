import type { ParseCache } from '../../files/index.js';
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
import type { FileFacts } from './facts/facts.js';
import { Shelf } from './facts/shelf.js';
import { Imports, type FileImports, type Import, type ProvenanceOf } from './imports.js';
import { insightInto } from './kinship.js';
import { Modules } from './modules.js';
import { Packages } from './packages.js';
import { Projects } from './projects.js';
import { PROVENANCES } from './provenances.js';
import { Questions } from './questions.js';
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
function mentionsOf(one: Import, ends: readonly string[], provenanceOf: ProvenanceOf): Mention[] {
  const { file, line, container } = one;
  const provenance = isDeclarationFile(file) ? 'type-hint' : provenanceOf(one);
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
  cache?: ParseCache,
): Promise<Derivation> {
  const tree = new Tree(sources);
  const packages = new Packages(sources, tree);
  const projects = new Projects(sources, tree, packages);
  const aliases = new Aliases(sources);
  const resolver = new Resolver(tree, projects, packages, aliases);
  const nodes = selectFiles(sources, endingsRead(sources));
  const modules = new Modules(tree, resolver, await readComponents(sources, nodes));

  const hasReferences = kinds.includes('references');
  // References need every tree, so each is kept.
  const parsed = hasReferences
    ? nodes.map((file) => modules.read(file)).filter((read) => 'source' in read)
    : [];
  const shelf = new Shelf(modules, resolver, cache);
  const facts = new Map<string, FileFacts>();
  const problems: SyntaxProblem[] = [];
  for (const file of nodes) {
    const read = shelf.read(file);
    if ('namings' in read) facts.set(file, read);
    else problems.push(read);
  }
  const diagnostics: Diagnostic[] = excuseUnparsed(sources, problems, compiler);
  // Before the imports are followed, which also reads the configs of excluded files.
  const missingConfigs = projects.missingConfigs(nodes);
  const bound = nodes.filter((file) => facts.get(file)?.isUnbound === false);
  const questions = new Questions(modules, shelf, projects, bound);
  const imports = new Imports(shelf, resolver, questions, bound);
  const scans = imports.read(facts);

  for (const [file, { isUnbound }] of facts)
    if (isUnbound) diagnostics.push({ kind: 'too-deep', file, line: 1, message: TOO_DEEP });
  for (const [file, { computed }] of scans)
    for (const line of computed)
      diagnostics.push({ kind: 'dynamic-import', file, line, message: COMPUTED });

  const selected = new Set(sources.listing.files.filter(selectedBy(sources)));
  const isRead = (file: string): boolean =>
    tree.names.has(file) || (isAsset(file) && (sources.config.assets ?? false));
  const endsOf = ({ targets: { read, loaded } }: Import): string[] =>
    [...new Set([read, loaded])]
      .filter((end) => end !== undefined)
      .filter((end) => selected.has(end) && isRead(end));
  const sites = [...scans.values()].flatMap((scan) => scan.imports);
  const unresolved = sites.flatMap((site): Unresolved[] => {
    const target = site.targets.loaded ?? site.targets.read;
    const hasNoNode = target === undefined || (selected.has(target) && !isRead(target));
    return hasNoNode ? [{ site, target }] : [];
  });
  const advised = adviseOn(unresolved, { tree, projects, packages, aliases, resolver });
  const provenanceOf = imports.judge(
    sites.filter((site) => advised.has(site) || endsOf(site).length > 0),
  );
  const edges = [...scans].flatMap(([file, scan]) =>
    collectEdges(
      file,
      scan.imports.flatMap((one) => mentionsOf(one, endsOf(one), provenanceOf)),
      PROVENANCES,
    ),
  );
  const derivation: Derivation = {
    // A JSON file or an asset is a node once something imports it.
    files: [...new Set([...nodes, ...edges.map(({ target }) => target)])].sort(compareText),
    edges,
    blindSpots: [
      ...[...advised].map(([site, spot]) => ({ ...spot, provenance: provenanceOf(site) })),
      ...[...scans].flatMap(([file, scan]) => globSpots(file, scan)),
      ...missingConfigs,
    ],
    diagnostics,
    warnings: cache?.takeWarnings() ?? [],
    insight: () =>
      insightInto(nodes, modules, (file) => {
        const [module, scan] = [modules.imported(file), scans.get(file)];
        return module && scan && { module, ...scan, checker: questions.checkerOf(file) };
      }),
  };
  if (!hasReferences) return derivation;
  const { deriveReferences } = await import('./references/derive.js');
  const fixture = { ...derivation, sources, tree, projects, resolver, modules, parsed, scans };
  return { ...derivation, references: deriveReferences(fixture) };
}
