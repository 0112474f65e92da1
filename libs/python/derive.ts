import { displayPath } from '../fixture/index.js';
import { excuseUnparsed, linkWarnings, type Derivation, type Sources } from '../runner/index.js';
import { insightInto } from './edges/kinship.js';
import { EXTENSIONS, type Layout } from './edges/layout.js';
import { linkProgram } from './edges/link.js';
import { Modules, searchesFor } from './edges/modules.js';
import { fileFacts, locateAnswer } from './helper/answers.js';
import { isIgnoredVariable } from './interpreter/choose.js';
import { scanFiles, splitResults, type Scanner, type SourceFile } from './scan.js';

function settingWarnings({ config }: Sources): string[] {
  return Object.keys(config.env ?? {})
    .filter(isIgnoredVariable)
    .map((name) => {
      const hint = name === 'PYTHONPATH' ? ' Use "packageRoots" for the search path.' : '';
      return `"env" sets ${name}, which has no effect: the interpreter runs isolated (-I -S).${hint}`;
    });
}

export async function deriveEdges(
  sources: Sources,
  { layout, files }: { layout: Layout; files: readonly SourceFile[] },
  scanner: Scanner & { version: string },
): Promise<Derivation> {
  const locating = scanner.pool.ask({
    activity: () => `while finding the modules of ${displayPath(sources.root)}`,
    timeoutSeconds: sources.limits.timeoutSeconds,
    weight: layout.names.length,
    schema: locateAnswer,
    message: { op: 'locate', files: layout.names, searches: searchesFor(layout) },
  });
  // One turn later, so that the helper has that request while the cache is read.
  const scanning = Promise.resolve().then(() =>
    scanFiles(sources, files, scanner, { op: 'scan', schema: fileFacts }),
  );
  const [located, answers] = await Promise.all([locating, scanning]);

  const { facts, problems } = splitResults(layout.nodes, answers);
  const unparsed = excuseUnparsed(sources, problems, scanner.version);
  const includeAncestors = sources.config.includeAncestors ?? false;
  const program = { layout, modules: new Modules(layout, located), facts, includeAncestors };
  const { edges, diagnostics } = linkProgram(program);
  return {
    files: layout.nodes,
    edges,
    insight: () => insightInto(program),
    diagnostics: [...diagnostics, ...unparsed],
    warnings: [...settingWarnings(sources), ...linkWarnings(sources, EXTENSIONS)],
  };
}
