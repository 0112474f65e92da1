import { join } from 'node:path';
import { groupBy, OracleError, type Pair, type Written } from '../model/index.js';
import type { Oracle } from '../oracle/index.js';
import { scoreFixture, slugOf, type Score } from '../score/index.js';
import { shrink, type Corpus, type ShrinkOptions, type Shrunk } from './shrink.js';
import { checkDestination } from './write-fixture.js';

type Open = (Pair | Written) & { kind: string };

export type Attempted = Open & (Shrunk | { error: string }) & { sameAs?: string };

/** One from each file and kind in turn, since those of one file tend to be alike. */
function openEdges({ findings }: Score): Open[] {
  const open = findings.filter((one) => one.shrink && !one.known);
  return [...groupBy(open, ({ kind, source }) => `${kind}\0${source}`).values()]
    .flatMap((group) => group.map((one, turn) => ({ one, turn })))
    .sort((left, right) => left.turn - right.turn)
    .map(({ one: { kind, source, target } }) => ({ kind, source, target }));
}

/** One from each group, the biggest first. */
function openNames({ references }: Score): Open[] {
  return (references?.groups ?? []).flatMap(({ kind, examples }) =>
    examples
      .filter((one) => one.shrink && !one.known)
      .slice(0, 1)
      .map(({ file, line, column, name }) => ({ kind, file, line, column, name })),
  );
}

/** Shrinks the findings that the baseline lacks. Those of one shape get one fixture. */
export async function shrinkAll(
  oracle: Oracle,
  corpus: Corpus,
  { limit, ...options }: ShrinkOptions & { limit: number },
): Promise<{ attempted: Attempted[]; found: number }> {
  const { subject, tool, merged, references } = corpus;
  checkDestination(options.out, subject);
  const { results, unscored } = await scoreFixture(oracle, subject, merged, {
    given: tool,
    references,
  });
  if (!results[0])
    throw new OracleError(unscored[0]?.message ?? `${tool.name} could not be scored.`);
  const open = [...openNames(results[0]), ...openEdges(results[0])];

  const shapes = new Map<string, string>();
  const attempted: Attempted[] = [];
  for (const one of open.slice(0, limit)) {
    if (options.signal?.aborted) break;
    const out = join(
      options.out,
      `${attempted.length + 1}-${slugOf(tool.name, subject.language, one)}`,
    );
    let sameAs: string | undefined;
    const isRepeat = (shape: string): boolean => {
      sameAs = shapes.get(shape);
      shapes.set(shape, sameAs ?? out);
      return sameAs !== undefined;
    };
    try {
      attempted.push({
        ...one,
        ...(await shrink(oracle, corpus, one, { ...options, out, isRepeat })),
        sameAs,
      });
    } catch (error) {
      if (!(error instanceof OracleError)) throw error;
      attempted.push({ ...one, error: error.message });
    }
  }
  return { attempted, found: open.length };
}
