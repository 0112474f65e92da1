import { collectEdges, type Diagnostic, type Edge, type Mention } from '../../../model/index.js';
import type { FileScan, ScannedImport } from '../helper/answers.js';
import { PROVENANCES } from '../provenances.js';
import { Adviser } from './advice.js';
import type { Layout } from './layout.js';
import { absoluteName, type Modules, type View } from './modules.js';
import { ancestorFiles, TargetFinder } from './targets.js';

export interface Program {
  layout: Layout;
  modules: Modules;
  /** Of each node that parsed. */
  scans: ReadonlyMap<string, FileScan>;
  includeAncestors: boolean;
}

/** With an `importlib` of its own, a fixture's `import_module` is the user's function. */
const isRealImporter = (via: string | undefined, view: View): boolean =>
  !via?.startsWith('importlib.') || !view.locate('importlib');

/** Applies the edge rules to what the helper read and located. */
export function linkProgram({ layout, modules, scans, includeAncestors }: Program): {
  edges: Edge[];
  diagnostics: Diagnostic[];
} {
  const nodes = new Set(layout.nodes);
  const finder = new TargetFinder(modules, scans);
  const adviser = new Adviser(layout, modules);
  const diagnostics: Diagnostic[] = [];

  function filesNamed(source: string, view: View, imported: ScannedImport): string[] {
    const report = (kind: string, message: string | undefined): void => {
      if (message) diagnostics.push({ kind, file: source, line: imported.line, message });
    };
    const anchor = imported.package?.split('.').filter(Boolean) ?? view.packageParts;
    const module = absoluteName(imported, anchor);
    if (module === undefined) {
      report(
        'relative-import',
        adviser.tooHigh('.'.repeat(imported.level) + imported.module, anchor),
      );
      return [];
    }
    const isRelative = imported.level > 0 && imported.package === undefined;
    const located = view.locate(module);
    if (located === undefined) {
      report('unresolved-import', adviser.unresolved(source, view, module, isRelative));
    } else if (located === null) {
      // A namespace package has no file to define a name in.
      for (const name of imported.names ?? []) {
        const submodule = `${module}.${name}`;
        if (name === '*' || name === '' || view.locate(submodule) !== undefined) continue;
        report('unresolved-import', adviser.unresolved(source, view, submodule, isRelative));
      }
    }
    const named = imported.names
      ? finder.modulesNamed(source, view, module, imported.names)
      : [module];
    const files = named.map((name) => view.locate(name)).filter((file) => typeof file === 'string');
    return includeAncestors
      ? [...files, ...named.flatMap((one) => ancestorFiles(view, one))]
      : files;
  }

  function edgesFrom(source: string, { imports, computed }: FileScan): Edge[] {
    const view = modules.viewFrom(source);
    const mentions: Mention[] = [];
    for (const imported of imports) {
      if (!isRealImporter(imported.via, view)) continue;
      for (const target of filesNamed(source, view, imported)) {
        if (!nodes.has(target)) continue;
        const hasStub = source.endsWith('.pyi') || target.endsWith('.pyi');
        const provenance = hasStub ? 'type-hint' : imported.provenance;
        mentions.push({ target, line: imported.line, container: imported.container, provenance });
      }
    }
    for (const { line, via } of computed.filter((call) => isRealImporter(call.via, view))) {
      const message = `${via.split('.').at(-1)}() is called with a computed name, which gives no edge. If it loads files of the fixture, freeze them with "observe" and "crystallize", or add them to "manualEdges".`;
      diagnostics.push({ kind: 'dynamic-import', file: source, line, message });
    }
    return collectEdges(source, mentions, PROVENANCES);
  }

  const edges = [...scans].flatMap(([source, scan]) => edgesFrom(source, scan));
  return { edges, diagnostics };
}
