import { displayPath } from '../../files/index.js';
import { count, describeDiagnostic, pathWord } from '../../model/index.js';
import { placeCalls } from '../../oracle/index.js';
import type { Stage } from '../driver.js';
import type { FrozenCalls } from '../formats/index.js';
import { refuseWithoutClaims } from '../scenarios.js';
import { watchCalls } from './watch.js';

const MOST_SHOWN = 5;

interface Failure {
  failure: string;
  verdict: 'moved' | 'regression';
  advice: string;
}

/** Runs the scenario once. It must hold, and each frozen site must reach its frozen targets. */
export async function replayCalls(stage: Stage, frozen: FrozenCalls): Promise<Failure | undefined> {
  const { oracle, subject, scenario } = stage;
  if (scenario.entry) await refuseWithoutClaims(oracle, subject, scenario);
  const index = (await oracle.derive(subject, { references: true })).references!;
  const { live, stale } = await placeCalls(oracle, subject, index, [frozen.files]);
  const watched = new Set(live.map(({ use }) => use));
  const { failure, reached } = (await watchCalls(stage, index, (use) => watched.has(use), 1))[0]!;
  if (failure) {
    const what = scenario.pytest ? 'the test suite fails' : 'the entry fails its claims';
    return { failure, verdict: 'regression', advice: `This is a regression: ${what}.` };
  }
  const faults = [
    ...stale.map(describeDiagnostic),
    ...live.flatMap(({ file, use, targets }) => {
      const now = reached.get(use) ?? [];
      const lost = targets.find((target) => !now.includes(target));
      const instead =
        now
          .map(({ id }) => id)
          .slice(0, MOST_SHOWN)
          .join(', ') || 'nothing in the fixture';
      return lost
        ? `${file}:${use.line}: "${use.name}" was frozen as ${lost.id}, and now reaches ${instead}.`
        : [];
    }),
  ];
  if (faults.length === 0) return undefined;
  const more = faults.length - MOST_SHOWN;
  const command = `fixture-oracle observe --calls ${pathWord(displayPath(subject.root))} --scenario ${scenario.name}`;
  return {
    failure: [
      ...faults.slice(0, MOST_SHOWN),
      ...(more > 0 ? [`…and ${count(more, 'more call site')}.`] : []),
    ].join('\n'),
    verdict: 'moved',
    advice: `The scenario holds with other calls. Run "${command}", then crystallize.`,
  };
}
