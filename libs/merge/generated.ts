import { diffLines } from 'diff';
import {
  BASELINE,
  digestValue,
  EXPECTED,
  FROZEN,
  frozenEdgeKey,
  pairKey,
  parseJsonText,
  probeKey,
  serializeBaseline,
  serializeFrozen,
  type FrozenScenario,
  type KnownFindings,
  type Trajectory,
} from '../fixture/index.js';
import { compareText, recordKey, serializeEdges, uniqueBy } from '../graph/index.js';
import {
  mapSides,
  mergeRows,
  winnerOf,
  withMarkers,
  type Merged,
  type Side,
  type Sides,
} from './rows.js';

export type Texts = Sides<{ text: string; label: string }>;

const mergeSets = <Row>(sides: Sides<readonly Row[]>, keyOf: (row: Row) => string): Row[] =>
  mergeRows(
    mapSides(sides, (rows) => uniqueBy(rows, keyOf)),
    keyOf,
  );

const namesIn = ({ base, ours, theirs }: Sides<object>): string[] =>
  Object.keys({ ...base, ...ours, ...theirs });
const ownIn = <Value>(record: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** A row is all of its fields, so none can be changed in two ways. */
export function mergeExpected(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseJsonText(EXPECTED, text, label));
  return { text: serializeEdges(mergeSets(sides, recordKey)), conflicts: 0 };
}

export function mergeBaseline(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseJsonText(BASELINE, text, label).tools);
  const tools = namesIn(sides).map((tool): [string, KnownFindings] => {
    const known = mapSides(
      sides,
      (one) => ownIn(one, tool) ?? { phantoms: [], missed: [], probes: [] },
    );
    const phantoms = mergeSets(
      mapSides(known, (one) => one.phantoms),
      pairKey,
    );
    const missed = mergeSets(
      mapSides(known, (one) => one.missed),
      pairKey,
    );
    return [
      tool,
      {
        phantoms,
        missed,
        probes: mergeSets(
          mapSides(known, (one) => one.probes),
          probeKey,
        ),
      },
    ];
  });
  return { text: serializeBaseline(Object.fromEntries(tools)), conflicts: 0 };
}

/** A load is known by all that it says, and another program's step by its id. */
const stepKey = (step: Trajectory): string =>
  step.surface === 'import' ? digestValue(step) : step.step;

function mergeScenario(
  sides: Sides<FrozenScenario | undefined>,
  favoured: Side,
): FrozenScenario | undefined {
  const { ours, theirs } = sides;
  const winner = winnerOf(sides);
  if (winner || !ours || ours.kind !== theirs?.kind) return sides[winner ?? favoured];
  const trajectories = mergeRows(
    mapSides(sides, (one) => one?.trajectories ?? []),
    stepKey,
    favoured,
  );
  if (trajectories.length === 0) return sides[favoured];
  const observed = mapSides(sides, (one) => one?.observed);
  return {
    kind: ours.kind,
    // The lineage is no row: it says that both versions were observed.
    runs: Math.min(ours.runs, theirs.runs),
    observed: winnerOf(observed)
      ? observed[winnerOf(observed)!]!
      : [ours.observed, theirs.observed].sort(compareText).join(' and '),
    trajectories,
    edges: mergeSets(
      mapSides(sides, (one) => one?.edges ?? []),
      frozenEdgeKey,
    ),
  };
}

/** The two texts differ only in the rows that conflict, so that is where the markers go. */
function markDifferences(ours: string, theirs: string): Merged {
  const merged = { text: '', conflicts: 0 };
  let open = { ours: '', theirs: '' };
  for (const { value, added, removed } of [
    ...diffLines(ours, theirs),
    { value: '', added: false, removed: false },
  ]) {
    if (added || removed) {
      open[removed ? 'ours' : 'theirs'] += value;
      continue;
    }
    const isConflict = open.ours !== '' || open.theirs !== '';
    merged.text += (isConflict ? withMarkers(open.ours, open.theirs) : '') + value;
    merged.conflicts += Number(isConflict);
    open = { ours: '', theirs: '' };
  }
  return merged;
}

export function mergeFrozen(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseJsonText(FROZEN, text, label).scenarios);
  const favouring = (side: Side): string => {
    const entries = namesIn(sides).flatMap((name): [string, FrozenScenario][] => {
      const scenario = mergeScenario(
        mapSides(sides, (one) => ownIn(one, name)),
        side,
      );
      return scenario ? [[name, scenario]] : [];
    });
    return serializeFrozen(Object.fromEntries(entries));
  };
  return markDifferences(favouring('ours'), favouring('theirs'));
}
