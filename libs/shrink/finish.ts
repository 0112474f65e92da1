import { amongFacts, endsOf, findDrift, LINKS, type Pair } from '../model/index.js';
import { describePart, type Candidate } from './candidate.js';
import { fitConfig } from './config.js';
import type { Finding } from './formats/index.js';
import { hasAllProbes, withControls } from './probes.js';
import type { Problem } from './problem.js';
import { deriveFor, toolFor, type Outcome } from './trial.js';

/** The best candidate, with the config that it will be written with. */
export async function withOwnConfig(problem: Problem, workspaceRoot: string): Promise<Candidate> {
  const { best, outcome } = problem;
  const config = await problem.inspect(best, (core) =>
    fitConfig(core, outcome.graph!, workspaceRoot),
  );
  return { ...best, config: 'reference' in best.fault ? { ...config, references: true } : config };
}

/** Adds control files if the core has no pair for a probe. Each try confirms the fault again. */
export async function addControls(problem: Problem): Promise<string[]> {
  if (await hasAllProbes(problem)) return [];
  problem.stage = 'controls';
  const { best, outcome } = problem;
  for (const { candidate, files } of await withControls(problem)) {
    if ((await problem.attempt(candidate)) === 0 && (await hasAllProbes(problem))) return files;
    problem.accept(best, outcome);
  }
  return [];
}

/** Adds control files on the oracle's word, when the tool cannot be asked or finds none of them. */
export async function assumeControls(problem: Problem): Promise<string[]> {
  for (const { candidate, files } of await withControls(problem)) {
    const { graph, truth } = await problem.inspect(candidate, (subject) =>
      deriveFor(toolFor(problem.tool, candidate), problem.oracle, subject),
    );
    if (!graph.edges.some(amongFacts(LINKS, [{ source: files[1]!, target: files[0]! }]))) continue;
    problem.accept(candidate, { showsFault: true, graph, truth, site: problem.outcome.site });
    return files;
  }
  return [];
}

function comparedEdges({ comparison }: Outcome): Pair[] {
  const { found = [], phantoms = [], tolerated = [] } = comparison ?? {};
  return [...found, ...phantoms, ...tolerated].map(endsOf);
}

/** Turns off each part that was kept, and records what that changes. */
export async function exerciseParts(problem: Problem): Promise<Finding['exercised']> {
  problem.stage = 'proving';
  const { best, outcome } = problem;
  const records: Finding['exercised'] = [];
  for (const part of best.parts) {
    const without = await problem.evaluate(
      { ...best, parts: best.parts.filter((one) => one !== part) },
      { alwaysRun: true },
    );
    const { added, removed } = findDrift(LINKS, comparedEdges(outcome), comparedEdges(without));
    const result = without.error
      ? 'the tool fails'
      : outcome.error
        ? 'the tool works'
        : 'reference' in best.fault
          ? 'the answer changes'
          : 'edges change';
    if (result === 'edges change' && added.length + removed.length === 0) continue;
    if (result === 'the answer changes' && without.showsFault) continue;
    records.push({ part: describePart(part), outcome: result, added, removed });
  }
  return records;
}
