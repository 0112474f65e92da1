import type { Insight } from '../language/index.js';
import { amongFacts, LINKS, type Graph, type Pair } from '../model/index.js';
import type { Subject } from '../oracle/index.js';
import { compare, type Comparison } from './compare.js';
import type { ToolAnswer } from './read-output.js';
import { compareNames, impliedLinks, type NameComparison } from './references/compare.js';
import type { Exam } from './references/exam.js';
import { isScoredOn, type Tool } from './tools.js';

/** A tool's answer beside the oracle's, for each kind of fact that the tool is scored on. */
export interface Assessment {
  links: Pair[];
  comparison?: Comparison;
  names?: NameComparison;
}

export async function assess(
  tool: Tool,
  answer: ToolAnswer,
  { subject, graph, exam }: { subject: Subject; graph: Graph; exam?: Exam },
  insight: () => Promise<Insight>,
): Promise<Assessment> {
  const names = exam && compareNames(tool, exam, answer.answers!);
  if (!isScoredOn(tool, 'edges')) return { links: [], names };
  const links = answer.links ?? impliedLinks(tool, names!, amongFacts(LINKS, graph.edges));
  return {
    links,
    comparison: await compare(tool, links, { subject, graph }, insight),
    names: isScoredOn(tool, 'references') ? names : undefined,
  };
}
