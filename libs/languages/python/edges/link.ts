import type { Derivation } from '../../../language/index.js';
import {
  collectEdges,
  type BlindSpot,
  type Diagnostic,
  type Edge,
  type Mention,
} from '../../../model/index.js';
import type { FileScan, ScannedImport } from '../helper/answers.js';
import { PROVENANCES } from '../provenances.js';
import { Adviser, type Advice } from './advice.js';
import { isNotebook, type Layout } from './layout.js';
import { importedName, topName, type Modules, type View } from './modules.js';
import { ancestorFiles, TargetFinder } from './targets.js';

export interface Program<Scan = FileScan> {
  layout: Layout;
  modules: Modules;
  /** Of each node that parsed. */
  scans: ReadonlyMap<string, Scan>;
  includeAncestors: boolean;
}

/** With an `importlib` of its own, a fixture's `import_module` is the user's function. */
const isRealImporter = (via: string | undefined, view: View): boolean =>
  via === undefined || topName(via) === 'pytest' || !view.locate(topName(via));

/** The longest start of a dotted name that is a module. The rest are attributes. */
function moduleIn(name: string, view: View): string {
  const parts = name.split('.');
  const missing = parts.findIndex(
    (_, index) => view.locate(parts.slice(0, index + 1).join('.')) === undefined,
  );
  return missing === -1 ? name : parts.slice(0, Math.max(missing, 1)).join('.');
}

function computedMessage(via: string, file: string): string {
  const what =
    via === 'pytest_plugins' ? `${via} has` : `${via.split('.').at(-1)}() is called with`;
  const freeze = isNotebook(file) ? '' : 'freeze them with "observe" and "crystallize", or ';
  return `${what} a computed name, which gives no edge. If it loads files of the fixture, ${freeze}add them to "manualEdges".`;
}

/** Applies the edge rules to what the helper read and located. */
export function linkProgram({
  layout,
  modules,
  scans,
  includeAncestors,
}: Program): Pick<Derivation, 'edges' | 'diagnostics' | 'blindSpots'> {
  const nodes = new Set(layout.nodes);
  const finder = new TargetFinder(modules, scans);
  const adviser = new Adviser(layout, modules);
  const diagnostics: Diagnostic[] = [];
  const blindSpots: BlindSpot[] = [];

  function filesNamed(source: string, view: View, imported: ScannedImport): string[] {
    const { cell, line, provenance, optional, form, names } = imported;
    const report = (kind: string, name: string, advice: Advice | undefined): void => {
      if (advice)
        blindSpots.push({ kind, file: source, cell, line, ...advice, name, provenance, optional });
    };
    const whole = importedName(imported, view);
    if (whole === undefined) {
      const anchor = imported.package?.split('.').filter(Boolean) ?? view.packageParts;
      const written = '.'.repeat(imported.level) + imported.module;
      report('relative-import', written, adviser.tooHigh(source, imported, anchor));
      return [];
    }
    const module = form === 'object' ? moduleIn(whole, view) : whole;
    const isRelative = imported.level > 0 && imported.package === undefined;
    const located = view.locate(module);
    const unread = adviser.unread(module, located, names);
    if (unread) report('unresolved-import', module, unread);
    else if (located === undefined) {
      const rest = form === 'object' ? whole.split('.').slice(1, 2) : names;
      const advice = adviser.unresolved(source, view, module, { isRelative, names: rest });
      // A folder of data has no source, so it is not in the layout, and it needs none.
      if (form !== 'data' || advice?.targets.length) report('unresolved-import', module, advice);
    } else if (located === null) {
      // A namespace package has no file to define a name in.
      for (const name of names ?? []) {
        const submodule = `${module}.${name}`;
        if (name === '*' || name === '' || view.locate(submodule) !== undefined) continue;
        report(
          'unresolved-import',
          submodule,
          adviser.unresolved(source, view, submodule, { isRelative }),
        );
      }
    }
    if (located && !isRelative)
      report('ambiguous-import', module, adviser.shadowed(source, module, located));
    const named = names
      ? finder.modulesNamed(source, view, module, names)
      : [module, ...(form === 'main' ? [`${module}.__main__`] : [])];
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
      const { cell, line, container, optional } = imported;
      for (const target of filesNamed(source, view, imported)) {
        if (!nodes.has(target)) continue;
        const hasStub = source.endsWith('.pyi') || target.endsWith('.pyi');
        const provenance = hasStub ? 'type-hint' : imported.provenance;
        mentions.push({ target, cell, line, container, provenance, optional });
      }
    }
    for (const { via, ...place } of computed.filter((call) => isRealImporter(call.via, view)))
      diagnostics.push({
        kind: 'dynamic-import',
        file: source,
        ...place,
        message: computedMessage(via, source),
      });
    return collectEdges(source, mentions, PROVENANCES);
  }

  const edges = [...scans].flatMap(([source, scan]) => edgesFrom(source, scan));
  return { edges, diagnostics, blindSpots };
}
