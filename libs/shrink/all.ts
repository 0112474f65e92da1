import { join } from 'node:path';
import { groupBy, OracleError, type Pair } from '../model/index.js';
import type { Oracle } from '../oracle/index.js';
import { scoreFixture, slugOf } from '../score/index.js';
import { shrink, type Corpus, type ShrinkOptions, type Shrunk } from './shrink.js';
import { checkDestination } from './write-fixture.js';

export type Attempted = Pair & { kind: string } & (Shrunk | { error: string }) & {
    sameAs?: string;
  };

/** Shrinks the findings that the baseline lacks. Those of one shape get one fixture. */
export async function shrinkAll(
  oracle: Oracle,
  corpus: Corpus,
  { limit, ...options }: ShrinkOptions & { limit: number },
): Promise<{ attempted: Attempted[]; found: number }> {
  const { subject, tool, merged } = corpus;
  checkDestination(options.out, subject);
  const { results, unscored } = await scoreFixture(oracle, subject, merged, { tools: [tool.name] });
  if (!results[0])
    throw new OracleError(unscored[0]?.message ?? `${tool.name} could not be scored.`);
  const open = results[0].findings.filter((one) => one.shrink && !one.known);
  // One from each file and kind in turn, since those of one file tend to be alike.
  const turns = [...groupBy(open, ({ kind, source }) => `${kind}\0${source}`).values()].flatMap(
    (group) => group.map((one, turn) => ({ one, turn })),
  );
  const chosen = turns.sort((left, right) => left.turn - right.turn).slice(0, limit);

  const shapes = new Map<string, string>();
  const attempted: Attempted[] = [];
  for (const {
    one: { kind, source, target },
  } of chosen) {
    if (options.signal?.aborted) break;
    const pair = { source, target };
    const out = join(
      options.out,
      `${attempted.length + 1}-${slugOf(tool.name, subject.language, pair)}`,
    );
    let sameAs: string | undefined;
    const isRepeat = (shape: string): boolean => {
      sameAs = shapes.get(shape);
      shapes.set(shape, sameAs ?? out);
      return sameAs !== undefined;
    };
    try {
      attempted.push({
        kind,
        ...pair,
        ...(await shrink(oracle, corpus, pair, { ...options, out, isRepeat })),
        sameAs,
      });
    } catch (error) {
      if (!(error instanceof OracleError)) throw error;
      attempted.push({ kind, ...pair, error: error.message });
    }
  }
  return { attempted, found: open.length };
}
