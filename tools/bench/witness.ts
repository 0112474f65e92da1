// Prints how the oracle's answers compare with those of an independent witness.
import { groupBy, type References } from '../../libs/model/index.js';

const SHOWN = 12;

/** `explain` gives the cause of an item that only one side has, where it can tell. */
export function printAgreement(
  title: string,
  sides: { oracle: ReadonlySet<string>; witness: ReadonlySet<string> },
  explain: (item: string, side: 'oracle' | 'witness') => string | undefined = () => undefined,
): void {
  const { oracle, witness } = sides;
  console.log(`  ${title}: ${[...oracle].filter((one) => witness.has(one)).length} the same`);
  for (const [side, other] of [
    ['oracle', witness],
    ['witness', oracle],
  ] as const) {
    const alone = [...sides[side]].filter((one) => !other.has(one)).sort();
    for (const [cause, items] of groupBy(alone, (one) => explain(one, side))) {
      console.log(`    ${items.length} from the ${side} alone: ${cause ?? 'to be explained'}`);
      for (const item of items.slice(0, cause ? 1 : SHOWN)) console.log(`      ${item}`);
    }
  }
}

export function printUnknown({ references, external, unknown }: References): void {
  const all = references.length + external.length + unknown.length;
  const share = (part: number): string => `${((100 * part) / all).toFixed(1)}%`;
  const reasons = [...groupBy(unknown, ({ reason }) => reason)]
    .sort(([, left], [, right]) => right.length - left.length)
    .map(([reason, own]) => `${reason} ${share(own.length)}`);
  console.log(`  unknown: ${share(unknown.length)} of ${all} names (${reasons.join(', ')})`);
}
