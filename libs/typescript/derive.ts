import type ts from 'typescript';
import {
  collectEdges,
  compareText,
  type Diagnostic,
  type Reference,
  type Site,
} from '../graph/index.js';
import {
  excuseUnparsed,
  hasExtension,
  linkWarnings,
  selectedBy,
  type Derivation,
  type Sources,
} from '../runner/index.js';
import { EXTENSIONS, isDeclarationFile } from './extensions.js';
import { readImports } from './imports.js';
import { findPackages } from './packages.js';
import { parseProgram } from './program.js';
import { Projects } from './projects.js';
import { Resolver } from './resolver.js';
import { Tree } from './tree.js';

const COMPUTED =
  'The name is computed, which gives no edge. If it loads files of the fixture, add them to "manualEdges" in oracle.overrides.json.';

export function deriveEdges(sources: Sources, compiler: string): Derivation {
  const tree = new Tree(sources);
  const projects = new Projects(sources, tree);
  const resolver = new Resolver(tree, projects, findPackages(sources, tree));
  const selected = new Set(
    sources.listing.files.filter((file) => tree.names.has(file)).filter(selectedBy(sources)),
  );
  const nodes = [...selected].filter((file) => hasExtension(file, EXTENSIONS));
  const { files, problems, checker } = parseProgram(tree, resolver, nodes);
  const diagnostics: Diagnostic[] = excuseUnparsed(sources, problems, compiler);

  function referencesOf(file: string, source: ts.SourceFile): Reference[] {
    const references: Reference[] = [];
    const report = (kind: string, line: number, message: string | undefined): void => {
      if (message) diagnostics.push({ kind, file, line, message });
    };
    const link = (target: string, { line, container, provenance }: Site): void => {
      if (!selected.has(target)) return;
      const isDeclared = isDeclarationFile(file) || isDeclarationFile(target);
      references.push({
        target,
        line,
        container,
        provenance: isDeclared ? 'type-hint' : provenance,
      });
    };
    for (const { specifier, mode, ...site } of readImports(
      source,
      resolver.optionsOf(file),
      checker,
    )) {
      const target = specifier && resolver.resolve(specifier, file, mode);
      if (target) link(target, site);
      else if (specifier === undefined) report('dynamic-import', site.line, COMPUTED);
      else report('unresolved-import', site.line, resolver.advise(specifier, file));
    }
    for (const { fileName, pos } of source.referencedFiles) {
      const target = resolver.resolveReference(fileName, file);
      const line = source.getLineAndCharacterOfPosition(pos).line + 1;
      if (target) link(target, { line, container: null, provenance: 'type-hint' });
      else
        report(
          'unresolved-import',
          line,
          `The referenced path "${fileName}" is not a file of the fixture.`,
        );
    }
    return references;
  }

  const edges = [...files].flatMap(([file, source]) =>
    collectEdges(file, referencesOf(file, source)),
  );
  return {
    // A JSON file is a node once something imports it.
    files: [...new Set([...nodes, ...edges.map(({ target }) => target)])].sort(compareText),
    edges,
    diagnostics: [...diagnostics, ...projects.diagnostics],
    warnings: linkWarnings(sources, EXTENSIONS),
  };
}
