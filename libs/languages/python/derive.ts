import { displayPath } from '../../files/index.js';
import { excuseUnparsed, type Derivation } from '../../language/index.js';
import { compareText, type FactName } from '../../model/index.js';
import { insightInto } from './edges/kinship.js';
import type { Layout } from './edges/layout.js';
import { linkProgram } from './edges/link.js';
import { Modules, searchesFor } from './edges/modules.js';
import { fileScan, locateAnswer } from './helper/answers.js';
import { isIgnoredVariable } from './interpreter/hints.js';
import { namesScan, type NamesScan } from './references/tables.js';
import { scanFiles, splitResults, type Scanner, type SourceFile } from './scan.js';
import type { PythonSources } from './settings.js';

function settingWarnings({ config }: PythonSources): string[] {
  return Object.keys(config.env ?? {})
    .filter(isIgnoredVariable)
    .map((name) => {
      const hint = name === 'PYTHONPATH' ? ' Use "packageRoots" for the search path.' : '';
      return `"env" sets ${name}, which has no effect: the interpreter runs isolated (-I -S).${hint}`;
    });
}

export async function deriveFacts(
  sources: PythonSources,
  { layout, files }: { layout: Layout; files: readonly SourceFile[] },
  scanner: Scanner & { version: string },
  kinds: readonly FactName[],
): Promise<Derivation> {
  const wantsNames = kinds.includes('references');
  const locating = scanner.pool.ask({
    activity: () => `while finding the modules of ${displayPath(sources.root)}`,
    timeoutSeconds: sources.limits.timeoutSeconds,
    weight: layout.names.length,
    schema: locateAnswer,
    message: { op: 'locate', files: layout.names, searches: searchesFor(layout) },
  });
  // One turn later, so that the helper has that request while the cache is read.
  const scanning = Promise.resolve().then(() =>
    scanFiles<NamesScan>(
      sources,
      files,
      scanner,
      wantsNames ? { op: 'names', schema: namesScan } : { op: 'scan', schema: fileScan },
    ),
  );
  const [located, answers] = await Promise.all([locating, scanning]);

  const { scans, problems } = splitResults(layout.nodes, answers);
  const inCells = [...scans].flatMap(([file, scan]) =>
    (scan.problems ?? []).map((one) => ({ file, ...one })),
  );
  const all = [...problems, ...inCells].sort((left, right) => compareText(left.file, right.file));
  const unparsed = excuseUnparsed(sources, all, scanner.version);
  const includeAncestors = sources.config.includeAncestors ?? false;
  const program = { layout, modules: new Modules(layout, located), scans, includeAncestors };
  const { edges, diagnostics, blindSpots } = linkProgram(program);
  return {
    files: layout.nodes,
    edges,
    blindSpots,
    references: wantsNames ? (await import('./references/link.js')).linkNames(program) : undefined,
    insight: () => insightInto(program),
    diagnostics: [...diagnostics, ...unparsed],
    warnings: settingWarnings(sources),
  };
}
