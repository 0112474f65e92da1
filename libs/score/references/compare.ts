import {
  isResolved,
  remember,
  uniqueBy,
  type FileNames,
  type Pair,
  type Use,
} from '../../model/index.js';
import type { Tally } from '../figures.js';
import type { Tool } from '../tools.js';
import { isOutside, type Answers } from './answers.js';
import { placeAnswers, type Exam } from './exam.js';
import { recordFile, type FileRecord } from './record.js';
import { isFault, Judge, type Judged, type Verdict } from './verdict.js';

export interface NameComparison {
  exam: Exam;
  answers: Answers;
  faults: Judged[];
  counts: Record<Verdict['kind'], number>;
  tolerated: Map<string, number>;
  byRole: Map<string, Tally>;
  byKind: Map<string, Tally>;
  records: FileRecord[];
}

const COLUMNS: Partial<Record<Verdict['kind'], keyof Tally>> = {
  right: 'right',
  wrong: 'wrong',
  missed: 'missed',
  phantom: 'phantoms',
};

export const kindOfTarget = ({ answer }: Use): string =>
  isResolved(answer) ? answer.targets[0]!.kind : 'external';

/** Each name of a file, compared or not, with the verdict on it. */
export function judgeFile(
  tool: Tool,
  { truth }: Exam,
  answers: Answers,
  names: FileNames,
): { judged: Judged[]; stray: number } {
  const { file, uses } = names;
  const judge = new Judge(truth, tool);
  const placed = placeAnswers(truth, names, answers.get(file) ?? []);
  const judged = uses.map((use): Judged => {
    const places = placed.places.get(use) ?? [];
    const isPart = places.length === 0 && placed.covered.has(use);
    return {
      file,
      use,
      places,
      verdict: isPart ? { kind: 'unjudged' } : judge.verdictOn(file, use, places),
    };
  });
  const stray = placed.stray.filter(
    ({ isDefinition, places }) => !isDefinition && !places.every(isOutside),
  );
  return { judged, stray: stray.length };
}

export function compareNames(tool: Tool, exam: Exam, answers: Answers): NameComparison {
  const { files, chosen } = exam;
  const counts = {
    ...{ right: 0, wrong: 0, missed: 0, phantom: 0, via: 0, tolerated: 0 },
    ...{ agreed: 0, unconfirmed: 0, unjudged: 0, unanswered: 0 },
  };
  const [byRole, byKind] = [new Map<string, Tally>(), new Map<string, Tally>()];
  const tolerated = new Map<string, number>();
  const faults: Judged[] = [];
  const records: FileRecord[] = [];
  const empty = (): Tally => ({ right: 0, wrong: 0, missed: 0, phantoms: 0 });
  for (const names of files) {
    if (chosen && !names.uses.some((use) => chosen.has(use))) continue;
    const { judged, stray } = judgeFile(tool, exam, answers, names);
    records.push(recordFile(names.file, judged, chosen));
    if (!chosen) counts.unjudged += stray;
    for (const one of judged) {
      const { use, verdict } = one;
      if (chosen && !chosen.has(use)) continue;
      counts[verdict.kind] += 1;
      if ('as' in verdict) tolerated.set(verdict.as, (tolerated.get(verdict.as) ?? 0) + 1);
      if (isFault(verdict)) faults.push(one);
      const column = COLUMNS[verdict.kind];
      if (!column) continue;
      remember(byRole, use.role, empty)[column] += 1;
      remember(byKind, kindOfTarget(use), empty)[column] += 1;
    }
  }
  return { exam, answers, faults, counts, tolerated, byRole, byKind, records };
}

/**
 * The edges of a tool that gives only references. An answer that is no fault may lead through
 * several files, so it is a link only where `isTrue` has an edge.
 */
export function impliedLinks(
  tool: Tool,
  { exam, answers }: NameComparison,
  isTrue: (pair: Pair) => boolean,
): Pair[] {
  return exam.files.flatMap((names) => {
    const links = judgeFile(tool, exam, answers, names).judged.flatMap(({ places, verdict }) =>
      places
        .map((place) => ({ place, link: { source: names.file, target: place.file } }))
        .filter(
          ({ place, link }) =>
            isTrue(link) || ('faulty' in verdict && verdict.faulty.includes(place)),
        )
        .map(({ link }) => link),
    );
    return uniqueBy(links, ({ target }) => target);
  });
}
