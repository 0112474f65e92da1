import { isSameValue } from '../files/index.js';
import { OracleError } from '../model/index.js';
import { locateFixture, openSubject } from '../oracle/index.js';
import { scoreFixture } from '../score/index.js';
import type { Problem } from './problem.js';

/** Opens a new fixture in its place, and writes its baseline if one is wanted. It gives warnings. */
export async function checkWritten(
  problem: Problem,
  root: string,
  workspaceRoot: string,
  baseline: boolean | undefined,
): Promise<string[]> {
  const { oracle, corpus, tool, outcome, fault } = problem;
  try {
    const subject = await openSubject(locateFixture(root, workspaceRoot), corpus.caller);
    const { graph } = await oracle.generate(subject);
    if (!isSameValue(graph.edges, outcome.graph!.edges)) {
      return [
        'In its new place the fixture has other edges. Check the defaults and the interpreter there.',
      ];
    }
    if (!baseline) return [];
    const isName = 'reference' in fault;
    const isSeen = isName
      ? fault.kind === 'wrong' || outcome.names?.counts.right
      : outcome.comparison?.found.length;
    if (!isSeen) {
      return [
        `No baseline was written: ${tool.name} finds no true ${isName ? 'reference' : 'edge'} in the fixture, so a tool that links nothing would pass.`,
      ];
    }
    problem.runs.set('baseline', 1);
    const { results, unscored } = await scoreFixture(oracle, subject, graph, {
      tools: [tool.name],
      given: tool.run && tool,
      updateBaseline: true,
    });
    return results.length > 0
      ? []
      : [
          `No baseline was written: ${unscored[0]?.message ?? `${tool.name} is not declared in that workspace.`}`,
        ];
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    return [`The new fixture cannot be scored yet: ${error.message}`];
  }
}
