import { join } from 'node:path';
import type { Graph } from '../../libs/graph/index.js';
import type { Case } from '../../tools/bench/cases.js';
import { cliJson } from './commands.js';
import { makeFolder, read, writeFiles } from './folders.js';

export { readCases } from '../../tools/bench/cases.js';

/** Generates all cases in one run, as fixtures of one workspace. */
export async function runCases(cases: Case[], args: string[] = []) {
  const root = makeFolder({ 'nx.json': {} });
  for (const { name, files } of cases)
    writeFiles(join(root, name), { 'oracle.config.json': {}, ...files });
  const { results } = await cliJson(root, ['generate', '--strict', '--no-cache', ...args]);
  const errorOf = (name: string): string | undefined =>
    results.find(({ fixture }: { fixture: string }) => fixture === name).error;
  const textOf = (name: string) => read(root, '.oracle', name, 'oracle/graph.json');

  function answerOf({ name, answer }: Case) {
    const error = errorOf(name);
    if (error && !answer.unparsed) return { error };
    if (error)
      return {
        unparsed: [...error.matchAll(/^ {2}[^/]+\/(.+?):\d+: /gm)].map((match) => match[1]),
      };
    const { edges, diagnostics } = JSON.parse(textOf(name)) as Graph;
    return {
      edges: edges.map((one) => `${one.source} -> ${one.target} ${one.relation} ${one.provenance}`),
      diagnostics:
        answer.diagnostics && diagnostics.map((one) => `${one.file}:${one.line} ${one.kind}`),
    };
  }
  return { answerOf, errorOf, textOf };
}
