// A name that a tool gets wrong.
import {
  describePosition,
  isResolved,
  type Definition,
  type Use,
  type Written,
} from '../../model/index.js';
import { isOutside, type Judged, type Place, type Truth } from '../../score/index.js';
import { markName, type Mark, type MarkedReference } from './marks.js';

export interface NameFault {
  kind: 'wrong' | 'missed' | 'phantom';
  reference: MarkedReference;
}

const WORDS = { wrong: 'the wrong target of', missed: 'the missed name', phantom: 'the phantom' };

export const describeNameFault = (kind: NameFault['kind'], site: Written): string =>
  `${WORDS[kind]} ${site.name} at ${describePosition(site)}`;

const targetsOf = ({ answer }: Use): readonly Definition[] =>
  isResolved(answer) ? answer.targets : [];

const asWritten = (one: Definition): Written => ({ ...one, name: one.spelling });

/** The name that a tool points to. Where there is none, only the file is followed. */
function nameAt(truth: Truth, place: Place, sought: string): Written {
  const { file } = place;
  const names = [
    ...truth.definitionsAt(place).map(asWritten),
    ...truth.usesAt(place).map((use) => ({ file, ...use })),
  ];
  return (
    names.find(({ name }) => name === sought) ?? names[0] ?? { file, line: 1, column: 1, name: '' }
  );
}

/** With no verdict, or one that is no fault, only the oracle's side of it is meant. */
export function toNameFault(
  truth: Truth,
  { file, use, verdict }: Pick<Judged, 'file' | 'use'> & Partial<Judged>,
  bytesIn: (file: string) => Buffer | undefined,
): NameFault {
  const mark = (name: Written): Mark => markName(name, bytesIn(name.file) ?? Buffer.alloc(0));
  const own = { site: mark({ file, ...use }), targets: targetsOf(use).map(asWritten).map(mark) };
  if (!verdict || !('faulty' in verdict)) return { kind: 'missed', reference: own };
  const place = verdict.faulty.find((one) => !isOutside(one));
  const wrong = place && mark(nameAt(truth, place, use.name));
  return { kind: verdict.kind, reference: { ...own, wrong } };
}

/** The site's name, if the oracle still gives it the same answer. */
export function useOf(truth: Truth, { site, targets }: MarkedReference): Use | undefined {
  const [use] = truth.usesAt(site);
  if (use?.name !== site.name || use.column !== site.column || 'reason' in use.answer)
    return undefined;
  const keyOf = (names: readonly Written[]): string =>
    names
      .map((one) => `${describePosition(one)} ${one.name}`)
      .sort()
      .join('\0');
  return keyOf(targetsOf(use).map(asWritten)) === keyOf(targets) ? use : undefined;
}

/** Where the tool points, if that is the wrong target that is being followed. */
export function wrongPlace(
  truth: Truth,
  { reference: { wrong } }: NameFault,
  { verdict }: Judged,
): Place | undefined {
  return ('faulty' in verdict ? verdict.faulty : []).find((place) =>
    wrong?.name
      ? truth.matches(place, { ...wrong, spelling: wrong.name })
      : wrong
        ? place.file === wrong.file
        : isOutside(place),
  );
}

export const showsAt = (truth: Truth, fault: NameFault, judged: Judged): boolean =>
  judged.verdict.kind === fault.kind &&
  (fault.kind === 'missed' || wrongPlace(truth, fault, judged) !== undefined);
