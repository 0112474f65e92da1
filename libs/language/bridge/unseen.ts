// A name that the compiler could not bind may mean any definition that is spelled the same.
import { closure, groupBy, uniqueBy } from '../../model/index.js';
import { globOf, type FileFacts } from './facts.js';

export interface NamedFacts<Cause extends string> extends FileFacts {
  /** The names that it defines, and that any file could use without naming anything else. */
  free?: string[];
  /** Those that are reached through a type or a value. */
  members?: string[];
  /** The names that have no answer. `mayBeMember` is false for one that can only be free. */
  unseen?: [name: string, line: number, cause: Cause, mayBeMember: boolean][];
}

/** For each cause, the kind of its blind spots, and a message that follows the quoted name. */
export type Causes<Cause extends string> = Record<Cause, [kind: string, message: string]>;

function filesBy<Facts extends FileFacts>(
  all: readonly Facts[],
  namesOf: (facts: Facts) => string[] | undefined,
): (name: string) => string[] {
  const pairs = all.flatMap((one) =>
    (namesOf(one) ?? []).map((name) => ({ name, file: one.file })),
  );
  const groups = groupBy(pairs, ({ name }) => name);
  return (name) => groups.get(name)?.map(({ file }) => file) ?? [];
}

/**
 * Adds a blind spot for each such name that could give another edge. A library names nothing of the
 * fixture, so a value has a member only if a chain of edges leads to that, from the file or its `kin`.
 */
export function withUnseen<Cause extends string, Facts extends NamedFacts<Cause>>(
  all: readonly Facts[],
  causes: Causes<Cause>,
  kin: (file: string) => readonly string[] = () => [],
): Facts[] {
  const [free, members] = [filesBy(all, (one) => one.free), filesBy(all, (one) => one.members)];
  const linked = new Map(
    all.map(({ file, mentions = [] }) => [file, new Set(mentions.map(([target]) => target))]),
  );
  return all.map((facts) => {
    const { file, unseen = [], blindSpots = [] } = facts;
    let reached: Set<string> | undefined;
    const isReached = (other: string): boolean =>
      (reached ??= closure([file], (one) => [...(linked.get(one) ?? []), ...kin(one)])).has(other);
    const spots = unseen.flatMap(([name, line, cause, mayBeMember]) => {
      const holders = new Set([
        ...free(name),
        ...(mayBeMember ? members(name).filter(isReached) : []),
      ]);
      const targets = [...holders].filter((one) => one !== file && !linked.get(file)!.has(one));
      const [kind, message] = causes[cause];
      const spot = { kind, line, name, message: `"${name}" ${message}` };
      return targets.length > 0 ? [{ ...spot, targets: targets.sort().map(globOf) }] : [];
    });
    const distinct = uniqueBy(spots, ({ kind, targets }) => `${kind} ${targets.join()}`);
    return { ...facts, blindSpots: [...blindSpots, ...distinct] };
  });
}
