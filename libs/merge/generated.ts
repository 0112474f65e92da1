import {
  BASELINE,
  EXPECTED,
  pairKey,
  parseJsonText,
  probeKey,
  serializeBaseline,
  type KnownFindings,
} from '../fixture/index.js';
import { recordKey, serializeEdges } from '../graph/index.js';
import { mapSides, mergeSets, namesIn, ownIn, type Merged, type Texts } from './rows.js';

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
