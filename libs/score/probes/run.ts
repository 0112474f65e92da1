import { amongFacts, comparePositions, isResolved, LINKS, type Graph } from '../../model/index.js';
import type { Assessment } from '../assess.js';
import { isIgnored } from '../compare.js';
import { PROBE_NAMES, type KnownFindings } from '../formats/index.js';
import type { Place } from '../references/answers.js';
import { judgeFile, type NameComparison } from '../references/compare.js';
import type { ProbeResult } from '../result.js';
import type { Tool } from '../tools.js';
import type { NameProbe } from './names.js';
import type { BoundProbe } from './read.js';

const PASSING = ['right', 'via', 'tolerated'];

/** It gives nothing for a file that the tool does not claim. */
export function passesOnNames(
  tool: Tool,
  { exam, answers }: NameComparison,
  file: string,
  { definitions, stretches, sites }: NameProbe,
): boolean | undefined {
  const { truth } = exam;
  const names = exam.files.find((one) => one.file === file);
  if (!names) return undefined;
  const isIt = (place: Place): boolean => definitions.some((one) => truth.matches(place, one));
  const { judged } = judgeFile(tool, exam, answers, names);
  if (sites.length > 0) {
    return judged
      .filter(({ use }) => sites.includes(use))
      .every(({ use, verdict, places }) =>
        isResolved(use.answer)
          ? places.length > 0 && PASSING.includes(verdict.kind)
          : places.some(isIt),
      );
  }
  // A module and a definition on its first line can both match one place.
  const trueTargets = judged.flatMap(({ use }) =>
    isResolved(use.answer) &&
    stretches.some(
      ({ from, to }) => comparePositions(from, use) <= 0 && comparePositions(use, to) < 0,
    )
      ? use.answer.targets
      : [],
  );
  const isForbidden = (place: Place): boolean =>
    isIt(place) && !trueTargets.some((one) => truth.matches(place, one));
  return !(answers.get(file) ?? []).some(
    ({ line, column, end = column + 1, isDefinition, places }) =>
      !isDefinition &&
      stretches.some(
        ({ from, to }) =>
          comparePositions(from, { line, column: end }) < 0 &&
          comparePositions({ line, column }, to) < 0,
      ) &&
      places.some(isForbidden),
  );
}

export function runProbes(
  tool: Tool,
  evidence: Assessment & { graph: Graph; probes: readonly BoundProbe[] },
  known: KnownFindings,
): ProbeResult[] {
  const { links, comparison, graph } = evidence;
  const isLinked = amongFacts(LINKS, links);
  const isExcused = amongFacts(PROBE_NAMES, known.probes);
  const passesOnEdges = ({
    path,
    forbid_resolved,
    targets = [],
  }: BoundProbe): boolean | undefined => {
    if (!comparison!.covers(path)) return undefined;
    if (forbid_resolved)
      return !targets.some((target) => target !== path && isLinked({ source: path, target }));
    const right = graph.edges.filter(
      (edge) => edge.source === path && targets.includes(edge.target) && !isIgnored(tool, edge),
    );
    return right.length === 0 ? undefined : right.some(isLinked);
  };
  return evidence.probes.flatMap((bound): ProbeResult[] => {
    const { name, kind, path, container, find, names } = bound;
    const passed = names ? passesOnNames(tool, evidence.names!, path, names) : passesOnEdges(bound);
    if (passed === undefined) return [];
    const probe = { name, kind, path, container, find };
    const expected = bound.forbid_resolved ? 'unresolved' : 'resolved';
    return [{ ...probe, expected, passed, known: !passed && isExcused(probe) }];
  });
}
