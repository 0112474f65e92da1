// The verdict on every name. A score lists only the faults, and the report marks the others too.
import * as z from 'zod';
import { isResolved, type Use } from '../../model/index.js';
import { MOST_PLACES } from './findings.js';
import { LETTERS } from './letters.js';
import type { Judged } from './verdict.js';

const place = z.object({ file: z.string(), line: z.number(), column: z.number().optional() });

const fileRecord = z.object({
  file: z.string(),
  /** One of `LETTERS` for each of the file's uses, in their order. */
  letters: z.string(),
  /** By the index of a use: where the tool points, and the tolerance that let it. */
  answers: z.array(z.tuple([z.number(), z.array(place), z.string().optional()])),
});

export const verdictRecordSchema = z.object({ tool: z.string(), files: z.array(fileRecord) });

export type FileRecord = z.output<typeof fileRecord>;
export type VerdictRecord = z.output<typeof verdictRecordSchema>;

/** Whether the tool's answer goes without saying, or is in the score. */
function isPlain({ use: { answer }, verdict: { kind }, places }: Judged): boolean {
  if (kind !== 'right' || !isResolved(answer))
    return kind !== 'tolerated' && (places.length === 0 || /^(agreed|wrong|phantom)$/.test(kind));
  const { file, line } = answer.targets[0]!;
  return places.every((one) => one.file === file && one.line === line);
}

export function recordFile(
  file: string,
  judged: readonly Judged[],
  chosen?: ReadonlySet<Use>,
): FileRecord {
  const answers: FileRecord['answers'] = [];
  const letters = judged.map((one, index) => {
    const { use, verdict } = one;
    if (chosen && !chosen.has(use)) return LETTERS.unasked;
    if (!isPlain(one)) {
      const places = one.places.slice(0, MOST_PLACES);
      answers.push('as' in verdict ? [index, places, verdict.as] : [index, places]);
    }
    return LETTERS[verdict.kind];
  });
  return { file, letters: letters.join(''), answers };
}
