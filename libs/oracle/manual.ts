// A fixture whose language is `manual`. People wrote its edges, and no compiler has checked them.
import { join } from 'node:path';
import { displayPath } from '../files/index.js';
import { MANUAL } from '../language/index.js';
import {
  applyOverrides,
  describeRecord,
  EDGES,
  findDrift,
  hasDrift,
  InputError,
  type Edge,
} from '../model/index.js';
import { EXPECTED, OVERRIDES } from './formats/index.js';
import { readExpected, readOverrides } from './load.js';
import { goneFiles, namedFiles } from './overrides.js';
import type { Subject } from './subject.js';

export const MANUAL_NOTE = `The language is "${MANUAL}": the edges are those of ${EXPECTED.fileName}, and no compiler has checked them.`;

export const isManual = ({ language }: Pick<Subject, 'language'>): boolean =>
  language.name === MANUAL;

/** For a command that needs a compiler. `work` says what for. */
export function refuseManual(subject: Subject, work: string): void {
  if (isManual(subject))
    throw new InputError(
      `${displayPath(subject.root)}: its language is "${MANUAL}", so there is no compiler to ${work}.`,
    );
}

export function writtenEdges(subject: Subject): Edge[] {
  const place = displayPath(join(subject.root, EXPECTED.fileName));
  const manualEdges = readExpected(subject);
  if (!manualEdges)
    throw new InputError(
      `${place} is missing. With "language": "${MANUAL}" you write it: a list of {"source", "target", "relation"}.`,
    );
  const [gone] = goneFiles(subject, namedFiles({ manualEdges }));
  const broken = manualEdges.find(({ source, target }) => source === gone || target === gone);
  if (broken)
    throw new InputError(`${place} has ${describeRecord(broken)}, but ${gone} does not exist.`);
  const { manualEdges: added = [], suppressedEdges = [] } = readOverrides(subject);
  const edges = applyOverrides([], { manualEdges });
  const overridden = applyOverrides(edges, { manualEdges: added, suppressedEdges });
  if (hasDrift(findDrift(EDGES, edges, overridden)))
    throw new InputError(
      `With "language": "${MANUAL}", ${place} is the whole truth, and ${OVERRIDES.fileName} would change it. Move its entries there.`,
    );
  return edges;
}
