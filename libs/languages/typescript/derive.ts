import type ts from 'typescript';
import {
  excuseUnparsed,
  hasExtension,
  selectedBy,
  type Derivation,
  type SyntaxProblem,
} from '../../language/index.js';
import {
  collectEdges,
  compareText,
  type Diagnostic,
  type Mention,
  type Site,
} from '../../model/index.js';
import { advise } from './advice.js';
import { meaningOf, readExports, type ExportIndex, type Exports } from './exports.js';
import { EXTENSIONS, isDeclarationFile, scriptsBehind } from './extensions.js';
import { readImports, type Import } from './imports.js';
import { insightInto } from './kinship.js';
import { isRelative, Packages } from './packages.js';
import { lineAt, parseFile } from './parse.js';
import { Projects } from './projects.js';
import { PROVENANCES } from './provenances.js';
import { Resolver } from './resolver.js';
import type { TypeScriptSources } from './settings.js';
import { Tree } from './tree.js';

const COMPUTED =
  'The name is computed, which gives no edge. If it loads files of the fixture, add them to "manualEdges" in oracle.overrides.json.';

/** What is kept of a file, so that only one syntax tree is alive at a time. */
interface FileScan {
  imports: (Import & { target: string | undefined })[];
  /** The `/// <reference>` lines that lead into the fixture, or should. */
  paths: { name: string; line: number; target: string | undefined }[];
  exports: Exports;
}

function readFile(tree: Tree, resolver: Resolver, file: string): FileScan | SyntaxProblem {
  const parsed = parseFile(tree.absolute(file), tree.read(file)!, resolver.formatOf(file));
  if (!('source' in parsed)) return { file, ...parsed };
  const { source } = parsed;
  const targetOf = ({ specifier, mode, isRequired }: Import): string | undefined => {
    if (!specifier) return undefined;
    return isRequired
      ? resolver.resolveRequired(specifier, file, mode)
      : resolver.resolve(specifier, file, mode);
  };
  const toPath = ({ fileName, pos }: ts.FileReference, target?: string): FileScan['paths'][0] => ({
    name: fileName,
    line: lineAt(source, pos),
    target,
  });
  return {
    imports: readImports(source, resolver.optionsOf(file)).map((one) => ({
      ...one,
      target: targetOf(one),
    })),
    paths: [
      ...source.referencedFiles.map((one) =>
        toPath(one, resolver.resolveReference(one.fileName, file)),
      ),
      ...source.typeReferenceDirectives
        .map((one) => toPath(one, resolver.resolveTypes(one, file)))
        .filter(({ name, target }) => target ?? isRelative(name)),
    ],
    exports: readExports(source),
  };
}

export function deriveEdges(sources: TypeScriptSources, compiler: string): Derivation {
  const tree = new Tree(sources);
  const packages = new Packages(sources, tree);
  const projects = new Projects(sources, tree, packages);
  const resolver = new Resolver(tree, projects, packages);
  const selected = new Set(
    sources.listing.files.filter((file) => tree.names.has(file)).filter(selectedBy(sources)),
  );
  const nodes = [...selected].filter((file) => hasExtension(file, EXTENSIONS));

  const scans = new Map<string, FileScan>();
  const problems: SyntaxProblem[] = [];
  for (const file of nodes) {
    const read = readFile(tree, resolver, file);
    if ('imports' in read) scans.set(file, read);
    else problems.push(read);
  }
  const diagnostics: Diagnostic[] = excuseUnparsed(sources, problems, compiler);
  const importsOf = (file: string): FileScan['imports'] => scans.get(file)?.imports ?? [];
  const index: ExportIndex = {
    exportsOf: (file) => scans.get(file)?.exports,
    targetOf: (file, specifier) =>
      importsOf(file).find((one) => one.specifier === specifier)?.target,
  };

  function mentionsIn(file: string, { imports, paths }: FileScan): Mention[] {
    const mentions: Mention[] = [];
    const report = (kind: string, line: number, message: string | undefined): void => {
      if (message) diagnostics.push({ kind, file, line, message });
    };
    const link = (
      target: string,
      { line, container, provenance }: Site,
      isErased?: boolean,
    ): void => {
      const isHint = isErased || isDeclarationFile(file) || isDeclarationFile(target);
      if (selected.has(target))
        mentions.push({ target, line, container, provenance: isHint ? 'type-hint' : provenance });
    };
    for (const { specifier, target, erasedIfTypes, ...site } of imports) {
      if (specifier === undefined) report('dynamic-import', site.line, COMPUTED);
      else if (!target)
        report(
          'unresolved-import',
          site.line,
          advise(specifier, file, { tree, projects, packages }),
        );
      else
        link(
          selected.has(target)
            ? target
            : (scriptsBehind(target).find((one) => selected.has(one)) ?? target),
          site,
          erasedIfTypes?.every((name) => meaningOf(index, file, { specifier, name }) === 'type'),
        );
    }
    for (const { name, line, target } of paths) {
      if (target) link(target, { line, container: null, provenance: 'type-hint' });
      else
        report(
          'unresolved-import',
          line,
          `The referenced path "${name}" is not a file of the fixture.`,
        );
    }
    return mentions;
  }

  const edges = [...scans].flatMap(([file, one]) =>
    collectEdges(file, mentionsIn(file, one), PROVENANCES),
  );
  return {
    // A JSON file is a node once something imports it.
    files: [...new Set([...nodes, ...edges.map(({ target }) => target)])].sort(compareText),
    edges,
    diagnostics: [...diagnostics, ...projects.diagnostics],
    warnings: [],
    insight: () => ({
      ...insightInto(nodes, index, importsOf),
      importsAsset: (source, asset) =>
        importsOf(source).some(
          ({ specifier, target, mode }) =>
            specifier && !target && resolver.namesAsset(specifier, source, mode, asset),
        ),
    }),
  };
}
