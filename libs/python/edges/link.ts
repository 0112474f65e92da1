import {
  collectEdges,
  type DerivedEdge,
  type Diagnostic,
  type Reference,
} from '../../graph/index.js';
import type { FileFacts, ImportFact } from '../helper/answers.js';
import { Adviser } from './advice.js';
import type { Layout } from './layout.js';
import { absoluteName, type Modules, type View } from './modules.js';
import { ancestorFiles, TargetFinder } from './targets.js';

export interface Program {
  layout: Layout;
  modules: Modules;
  /** Of each node that parsed. */
  facts: ReadonlyMap<string, FileFacts>;
  includeAncestors: boolean;
}

/** With an `importlib` of its own, a fixture's `import_module` is the user's function. */
const isRealImporter = (via: string | undefined, view: View): boolean =>
  !via?.startsWith('importlib.') || !view.locate('importlib');

/** Applies the edge rules to what the helper read and located. */
export function linkProgram({ layout, modules, facts, includeAncestors }: Program): {
  edges: DerivedEdge[];
  diagnostics: Diagnostic[];
} {
  const nodes = new Set(layout.nodes);
  const finder = new TargetFinder(modules, facts);
  const adviser = new Adviser(layout, modules);
  const diagnostics: Diagnostic[] = [];

  function filesNamed(source: string, view: View, fact: ImportFact): string[] {
    const report = (kind: string, message: string | undefined): void => {
      if (message) diagnostics.push({ kind, file: source, line: fact.line, message });
    };
    const anchor = fact.package?.split('.').filter(Boolean) ?? view.packageParts;
    const module = absoluteName(fact, anchor);
    if (module === undefined) {
      report('relative-import', adviser.tooHigh('.'.repeat(fact.level) + fact.module, anchor));
      return [];
    }
    const isRelative = fact.level > 0 && fact.package === undefined;
    const located = view.locate(module);
    if (located === undefined) {
      report('unresolved-import', adviser.unresolved(source, view, module, isRelative));
    } else if (located === null) {
      // A namespace package has no file to define a name in.
      for (const name of fact.names ?? []) {
        const submodule = `${module}.${name}`;
        if (name === '*' || name === '' || view.locate(submodule) !== undefined) continue;
        report('unresolved-import', adviser.unresolved(source, view, submodule, isRelative));
      }
    }
    const named = fact.names ? finder.modulesNamed(source, view, module, fact.names) : [module];
    const files = named.map((name) => view.locate(name)).filter((file) => typeof file === 'string');
    return includeAncestors
      ? [...files, ...named.flatMap((one) => ancestorFiles(view, one))]
      : files;
  }

  function edgesFrom(source: string, { imports, computed }: FileFacts): DerivedEdge[] {
    const view = modules.viewFrom(source);
    const references: Reference[] = [];
    for (const fact of imports) {
      if (!isRealImporter(fact.via, view)) continue;
      for (const target of filesNamed(source, view, fact)) {
        if (!nodes.has(target)) continue;
        const hasStub = source.endsWith('.pyi') || target.endsWith('.pyi');
        const provenance = hasStub ? 'type-hint' : fact.provenance;
        references.push({ target, line: fact.line, container: fact.container, provenance });
      }
    }
    for (const { line, via } of computed.filter((call) => isRealImporter(call.via, view))) {
      const message = `${via.split('.').at(-1)}() is called with a computed name, which gives no edge. If it loads files of the fixture, freeze them with "observe" and "crystallize", or add them to "manualEdges".`;
      diagnostics.push({ kind: 'dynamic-import', file: source, line, message });
    }
    return collectEdges(source, references);
  }

  const edges = [...facts].flatMap(([source, fileFacts]) => edgesFrom(source, fileFacts));
  return { edges, diagnostics };
}
