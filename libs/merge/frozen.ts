// Merges what was frozen: the file of paths, edges and calls, and the test module of each path.
import { diffLines } from 'diff';
import {
  callRowKey,
  FROZEN,
  frozenEdgeKey,
  groupCallRows,
  listCallRows,
  serializeFrozen,
  type FrozenCalls,
  type FrozenScenario,
} from '../crystallize/formats/index.js';
import { parseJsonText } from '../files/index.js';
import type { TestModule, Trajectory } from '../language/index.js';
import { languageWith } from '../language/registry/index.js';
import { compareText, InputError, ownIn } from '../model/index.js';
import {
  alignRows,
  mapSides,
  mergeRows,
  mergeSets,
  namesIn,
  sharedOrders,
  winnerOf,
  withMarkers,
  type Merged,
  type Side,
  type Sides,
  type Texts,
} from './rows.js';

const stepKey = ({ step, action, target }: Trajectory): string => [step, action, target].join('\0');

/** Loads merge by row. Another program's path is one row: two of them spliced were never run. */
function mergePath<Step extends Trajectory>(sides: Sides<Step[]>, favoured: Side): Step[] {
  const winner = winnerOf(sides);
  if (winner) return sides[winner];
  const areLoads = [...sides.ours, ...sides.theirs].every(({ surface }) => surface === 'import');
  const hasOneOrder = winnerOf(sharedOrders(mapSides(sides, (steps) => steps.map(stepKey))));
  const merged = areLoads && hasOneOrder ? mergeRows(sides, stepKey, favoured) : [];
  return merged.length > 0 ? merged : sides[favoured];
}

/** The lineage is no row: it says that both versions were observed. */
function mergeObserved(sides: Sides<string | undefined>): string {
  const winner = winnerOf(sides);
  return winner ? sides[winner]! : [sides.ours!, sides.theirs!].sort(compareText).join(' and ');
}

const mergeRuns = (sides: Sides<number | undefined>): number =>
  winnerOf(sides) ? sides[winnerOf(sides)!]! : Math.min(sides.ours!, sides.theirs!);

function mergeScenario(
  sides: Sides<FrozenScenario | undefined>,
  favoured: Side,
): FrozenScenario | undefined {
  const { ours, theirs } = sides;
  const winner = winnerOf(sides);
  if (winner || !ours || ours.kind !== theirs?.kind) return sides[winner ?? favoured];
  return {
    kind: ours.kind,
    runs: mergeRuns(mapSides(sides, (one) => one?.runs)),
    observed: mergeObserved(mapSides(sides, (one) => one?.observed)),
    trajectories: mergePath(
      mapSides(sides, (one) => one?.trajectories ?? []),
      favoured,
    ),
    edges: mergeSets(
      mapSides(sides, (one) => one?.edges ?? []),
      frozenEdgeKey,
    ),
  };
}

/** Each site is a row, and so is each of its targets: both sides saw what they froze. */
function mergeCalls(
  sides: Sides<FrozenCalls | undefined>,
  favoured: Side,
): FrozenCalls | undefined {
  const winner = winnerOf(sides);
  if (winner || !sides.ours || !sides.theirs) return sides[winner ?? favoured];
  const rows = alignRows(
    mapSides(sides, (one) => listCallRows(one?.files ?? {})),
    callRowKey,
  ).flatMap((row) => {
    const targets = mergeSets(
      mapSides(row, (one) => one?.targets ?? []),
      String,
    );
    // A site that one side no longer has would be stale, whatever the other saw there.
    const isDropped = row.base && !(row.ours && row.theirs);
    return isDropped || targets.length === 0 ? [] : [{ ...(row.ours ?? row.theirs)!, targets }];
  });
  return {
    runs: mergeRuns(mapSides(sides, (one) => one?.runs)),
    observed: mergeObserved(mapSides(sides, (one) => one?.observed)),
    files: groupCallRows(rows),
  };
}

function mergeByName<Value>(
  sides: Sides<Record<string, Value>>,
  merge: (sides: Sides<Value | undefined>) => Value | undefined,
): Record<string, Value> {
  return Object.fromEntries(
    namesIn(sides).flatMap((name): [string, Value][] => {
      const merged = merge(mapSides(sides, (one) => ownIn(one, name)));
      return merged ? [[name, merged]] : [];
    }),
  );
}

/**
 * The two texts differ only where they conflict, so that is where the markers go. Differences
 * share one pair of markers unless a line between them matches `border`.
 */
function markDifferences(favouring: (side: Side) => string, border: RegExp): Merged {
  const merged = { text: '', conflicts: 0 };
  const parts = diffLines(favouring('ours'), favouring('theirs'));
  let open = { ours: '', theirs: '' };
  for (const [index, { value, added, removed }] of [
    ...parts,
    { value: '', added: false, removed: false },
  ].entries()) {
    const isOpen = open.ours !== '' || open.theirs !== '';
    if (added || removed || (isOpen && index < parts.length - 1 && !border.test(value))) {
      if (!added) open.ours += value;
      if (!removed) open.theirs += value;
      continue;
    }
    merged.text += (isOpen ? withMarkers(open.ours, open.theirs) : '') + value;
    merged.conflicts += Number(isOpen);
    open = { ours: '', theirs: '' };
  }
  return merged;
}

export function mergeFrozen(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseJsonText(FROZEN, text, label));
  const scenarios = mapSides(sides, (one) => one.scenarios);
  const calls = mapSides(sides, (one) => one.calls ?? {});
  const favouring = (side: Side): string =>
    serializeFrozen(
      mergeByName(scenarios, (one) => mergeScenario(one, side)),
      mergeByName(calls, (one) => mergeCalls(one, side)),
    );
  return markDifferences(favouring, /^ {4}"/m);
}

function readModule({ text, label }: Texts['base']): TestModule {
  const module = languageWith('scenarios').scenarios.readTest(text);
  if (module) return module;
  throw new InputError(
    `${label} is not as crystallize writes it. Run crystallize again. If the file is your own, give it "merge=text" in .gitattributes.`,
  );
}

/** Gives what `crystallize` would write for the merged `oracle.frozen.json`. */
export function mergeTestModule(texts: Texts): Merged {
  const sides = mapSides(texts, (one, side) =>
    side === 'base' && one.text === '' ? undefined : readModule(one),
  );
  const frames = mapSides(sides, (one) => one?.frame);
  const favouring = (side: Side): string => {
    const [head, between, body, foot] = frames[winnerOf(frames) ?? side]!;
    const runs = mergeRuns(mapSides(sides, (one) => one?.runs));
    const observed = mergeObserved(mapSides(sides, (one) => one?.observed));
    const steps = mergePath(
      mapSides(sides, (one) => one?.steps ?? []),
      side,
    );
    return [head, runs, between, observed, body, ...steps.map(({ text }) => text), foot].join('');
  };
  return markDifferences(favouring, /^\S/m);
}
