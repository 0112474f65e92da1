import { findDrift, messageOf } from '../../model/index.js';
import { ParseError, toGraph, type Derivation, type Language, type Sources } from '../index.js';
import { toAnswer, type Answer, type Case } from './cases.js';
import { PROMISES } from './promises.js';
import { Trial } from './trial.js';

export interface CaseResult {
  name: string;
  about: string;
  passed: boolean;
  /** A sentence for each thing that is wrong. */
  problems: string[];
}

const LINES = { key: String };

function differences(expected: Answer, actual: Answer): string[] {
  return Object.entries(expected).flatMap(([section, lines]) => {
    const { added, removed } = findDrift(LINES, lines, actual[section as keyof Answer] ?? []);
    return [
      ...removed.map((line) => `${section}: expected, and not derived: ${line}`),
      ...added.map((line) => `${section}: derived, and not expected: ${line}`),
    ];
  });
}

async function problemsIn(
  trial: Trial,
  { files, answer }: Case,
  sources: Sources,
): Promise<string[]> {
  let derivation: Derivation;
  try {
    derivation = await trial.derive(sources);
  } catch (error) {
    if (!(error instanceof ParseError) || !answer.unparsed) throw error;
    return differences(answer, { unparsed: error.problems.map(({ file }) => file) });
  }
  if (answer.unparsed) return ['Every file parsed, and the case says that some do not.'];
  const problems = differences(answer, toAnswer(toGraph(trial.language, derivation)));
  for (const check of PROMISES)
    problems.push(...(await check({ trial, files, sources, derivation })));
  return problems;
}

/** Runs cases on one compiler. An absent toolchain fails each, and skips none. */
export async function runCases(language: Language, cases: readonly Case[]): Promise<CaseResult[]> {
  const trial = new Trial(language, await language.open({ cache: false }));
  const results: CaseResult[] = [];
  try {
    for (const one of cases) {
      const problems = await trial
        .withSources(one.files, (sources) => problemsIn(trial, one, sources))
        .catch((error: unknown) => [messageOf(error)]);
      results.push({ name: one.name, about: one.about, passed: problems.length === 0, problems });
    }
  } finally {
    await trial.compiler.close();
  }
  return results;
}
