import {
  abridge,
  count,
  describePlace,
  groupBy,
  type Brevity,
  type Place,
} from '../model/index.js';

export interface Violation extends Place {
  rule: string;
  kind: string;
  /** From the guarded folder. */
  file: string;
  /** The function or class around the site. */
  container?: string | null;
  target?: string;
  /** Each file from this one to the forbidden one, if there is one between. */
  chain?: string[];
  /** The line on which each file of `chain` imports the next. */
  chainLines?: number[];
  message: string;
}

function describeChain({ chain = [], chainLines = [], cell }: Violation, most: number): string {
  const stops = chain.map((file, index) => {
    const line = chainLines[index];
    return line ? describePlace(file, { line, cell: index === 0 ? cell : undefined }) : file;
  });
  const hidden = stops.length - most - 1;
  if (hidden > 1) stops.splice(most, hidden, `…${count(hidden, 'more file')}…`);
  return stops.join(' → ');
}

function describeViolation(violation: Violation, { most }: Brevity): string[] {
  const { rule, file, container, message, chain } = violation;
  const head = `${describePlace(file, violation)}${container ? ` in ${container}` : ''}: ${message} [${rule}]`;
  return chain ? [head, `  ${describeChain(violation, most)}`] : [head];
}

/** One new import can draw hundreds of old ones into a cycle. It is then on the path of each. */
function busiestFirst(violations: readonly Violation[]): Violation[] {
  const uses = new Map<string, number>();
  const keyAt = (chain: readonly string[], at: number): string => `${chain[at]}\0${chain[at + 1]}`;
  for (const { chain = [] } of violations) {
    for (let at = 0; at + 1 < chain.length; at += 1)
      uses.set(keyAt(chain, at), (uses.get(keyAt(chain, at)) ?? 0) + 1);
  }
  const usesOf = ({ chain }: Violation): number => (chain ? (uses.get(keyAt(chain, 0)) ?? 0) : 0);
  return violations.toSorted((left, right) => usesOf(right) - usesOf(left));
}

/** A few are listed by their places. More are grouped, so that no group can crowd out another. */
export function describeViolations(violations: readonly Violation[], brevity: Brevity): string[] {
  const linesOf = (one: Violation): string[] => describeViolation(one, brevity);
  if (violations.length <= brevity.most) return violations.flatMap(linesOf);
  return [...groupBy(violations, ({ rule, kind }) => `[${rule}] ${kind}`)].flatMap(
    ([title, own]) => [
      `${title}: ${count(own.length, 'violation')}`,
      ...abridge(busiestFirst(own), brevity, 'violation', linesOf).map((line) => `  ${line}`),
    ],
  );
}
