import { join } from 'node:path';
import {
  DEFAULTS,
  readJsonFile,
  type Finding,
  type FixtureConfig,
  type Pair,
} from '../fixture/index.js';
import { hasExtension } from '../runner/index.js';
import { plainKey } from '../score/index.js';
import { describePart } from './candidate.js';
import { planProbes, withControls } from './probes.js';
import { toGraph, type Outcome, type Problem } from './problem.js';

/** A config that selects just the nodes that are left, whatever the workspace's defaults say. */
export async function fitConfig(problem: Problem, workspaceRoot: string): Promise<FixtureConfig> {
  const { best, corpus, outcome } = problem;
  const { language, config } = corpus;
  const { files, diagnostics } = outcome.graph!;
  const defaults = readJsonFile(DEFAULTS, join(workspaceRoot, DEFAULTS.fileName)) ?? {};
  const neutral = Object.entries(defaults).flatMap(([key, value]): [string, unknown][] =>
    key === 'packageRoots'
      ? []
      : Array.isArray(value)
        ? [[key, []]]
        : value === true
          ? [[key, false]]
          : [],
  );
  const orNone = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined);
  const own: FixtureConfig = {
    ...(await problem.inspect(best, (subject) => language.fitConfig(subject))),
    exclude: orNone(
      [...best.files.keys()].filter(
        (file) => hasExtension(file, language.extensions) && !files.includes(file),
      ),
    ),
    allowUnparsed: orNone(
      diagnostics.filter(({ kind }) => kind === 'unparsed').map(({ file }) => file),
    ),
    // A path would mean something else from the new folder.
    interpreter: /[/\\]|^\./.test(config.interpreter ?? '.') ? undefined : config.interpreter,
  };
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return {
    language: language.name,
    ...Object.fromEntries([...neutral, ...given]),
  };
}

/** Adds control files if the core has no pair for a probe. Each try confirms the fault again. */
export async function addControls(problem: Problem): Promise<string[]> {
  if (planProbes(problem, '').isComplete) return [];
  problem.stage = 'controls';
  const { best, outcome } = problem;
  for (const { candidate, files } of await withControls(problem)) {
    if ((await problem.attempt(candidate)) === 0 && planProbes(problem, '').isComplete)
      return files;
    problem.accept(best, outcome);
  }
  return [];
}

/** Adds control files on the oracle's word, when the tool cannot be asked or finds none of them. */
export async function assumeControls(problem: Problem): Promise<string[]> {
  for (const { candidate, files } of await withControls(problem)) {
    const graph = await problem.inspect(candidate, async (subject) =>
      toGraph(subject, await problem.oracle.compilerFor(subject).derive(subject)),
    );
    if (!graph.edges.some(({ source, target }) => source === files[1] && target === files[0]))
      continue;
    problem.accept(candidate, { showsFault: true, graph });
    return files;
  }
  return [];
}

function comparedEdges({ comparison }: Outcome): Pair[] {
  const { found = [], phantoms = [], tolerated = [] } = comparison ?? {};
  return [...found, ...phantoms, ...tolerated].map(({ source, target }) => ({ source, target }));
}

/** Turns off each part that was kept, and records what that changes. */
export async function exerciseParts(problem: Problem): Promise<Finding['exercised']> {
  problem.stage = 'proving';
  const { best, outcome } = problem;
  const onlyIn = (left: Outcome, right: Outcome): Pair[] => {
    const keys = new Set(comparedEdges(right).map(plainKey));
    return comparedEdges(left).filter((pair) => !keys.has(plainKey(pair)));
  };
  const records: Finding['exercised'] = [];
  for (const part of best.parts) {
    const without = await problem.evaluate(
      { ...best, parts: best.parts.filter((one) => one !== part) },
      { alwaysRun: true },
    );
    const [added, removed] = [onlyIn(without, outcome), onlyIn(outcome, without)];
    const result = without.error
      ? 'the tool fails'
      : outcome.error
        ? 'the tool works'
        : 'edges change';
    if (result === 'edges change' && added.length + removed.length === 0) continue;
    records.push({ part: describePart(part), outcome: result, added, removed });
  }
  return records;
}
