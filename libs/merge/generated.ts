import { parseJsonText } from '../files/index.js';
import {
  EDGES,
  ownIn,
  REVIEWED,
  serializeEdges,
  serializeReviewed,
  type FactKind,
  type Findings,
} from '../model/index.js';
import { EXPECTED, parseReviewed } from '../oracle/formats/index.js';
import {
  BASELINE,
  KNOWN_REFERENCES,
  NO_FINDINGS,
  PROBE_NAMES,
  serializeBaseline,
  type KnownFindings,
} from '../score/formats/index.js';
import { mapSides, mergeSets, namesIn, type Merged, type Sides, type Texts } from './rows.js';

/** A row is all of its fields, so none can be changed in two ways. */
export function mergeExpected(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseJsonText(EXPECTED, text, label));
  return { text: serializeEdges(mergeSets(sides, EDGES.key)), conflicts: 0 };
}

export function mergeReviewed(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseReviewed(text, label));
  return { text: serializeReviewed(mergeSets(sides, REVIEWED.key)), conflicts: 0 };
}

function mergeFindings<Fact>(
  { key }: FactKind<Fact>,
  sides: Sides<Findings<Fact>>,
): Findings<Fact> {
  const merge = (list: keyof Findings<Fact>): Fact[] =>
    mergeSets(
      mapSides(sides, (one) => one[list]),
      key,
    );
  return { phantoms: merge('phantoms'), missed: merge('missed') };
}

export function mergeBaseline(texts: Texts): Merged {
  const sides = mapSides(texts, ({ text, label }) => parseJsonText(BASELINE, text, label).tools);
  const tools = namesIn(sides).map((tool): [string, KnownFindings] => {
    const known = mapSides(sides, (one): KnownFindings => ownIn(one, tool) ?? NO_FINDINGS);
    const probes = mergeSets(
      mapSides(known, (one) => one.probes),
      PROBE_NAMES.key,
    );
    const references = mergeSets(
      mapSides(known, (one) => one.references ?? []),
      KNOWN_REFERENCES.key,
    );
    return [tool, { ...mergeFindings(EDGES, known), probes, references }];
  });
  return { text: serializeBaseline(Object.fromEntries(tools)), conflicts: 0 };
}
