// A tool's faults with names, as they are listed, shown and kept in a baseline.
import { isDerived, isResolved } from '../../model/index.js';
import { KNOWN_REFERENCES, type KnownReference } from '../formats/index.js';
import { shrinkCommand, type Shrinkable } from '../shrink-command.js';
import { isOutside, type Place } from './answers.js';
import type { AnsweredPlace, NameExample, NameFinding, ReferenceScore } from './result.js';
import { widthOf, type Truth } from './truth.js';
import type { Judged } from './verdict.js';

export const MOST_PLACES = 5;
const MOST_AROUND = 60;

export function describeAnswer(truth: Truth, place: Place, name: string): AnsweredPlace {
  if (isOutside(place)) return { ...place, outside: true };
  const found = truth.definitionsAt(place);
  const { id } = found.find(({ spelling }) => spelling === name) ?? found[0] ?? {};
  return { ...place, id };
}

export function toFinding(truth: Truth, { file, use, verdict, places }: Judged): NameFinding {
  const { line, column, name, container, answer } = use;
  const faulty = 'faulty' in verdict ? verdict.faulty : [];
  return {
    file,
    line,
    column,
    name,
    container: container ?? undefined,
    expected: isResolved(answer) ? answer.targets.map(({ id }) => id) : [],
    got: [...new Set([...faulty, ...places])]
      .slice(0, MOST_PLACES)
      .map((place) => describeAnswer(truth, place, name)),
    group: 0,
    known: false,
  };
}

export function toExample(
  { texts }: Truth,
  { use: { answer } }: Judged,
  finding: NameFinding,
  shrinkable?: Shrinkable,
): NameExample {
  const { file, line, column, name } = finding;
  const end = column + widthOf(name);
  const start = Math.max(1, column - MOST_AROUND);
  const before = (start > 1 ? '…' : '') + texts.slice(file, line, start, column).trimStart();
  const after = texts.slice(file, line, end, end + MOST_AROUND + 1);
  const rest = widthOf(after) > MOST_AROUND ? `${after}…` : after.trimEnd();
  const targets = isResolved(answer) ? answer.targets.slice(0, MOST_PLACES) : [];
  return {
    ...finding,
    text: (before + name + rest).replaceAll('\t', ' '),
    indent: widthOf(before),
    definitions: targets.map((one) => ({
      file: one.file,
      line: one.line,
      column: one.column,
      id: one.id,
    })),
    shrink: shrinkable && isDerived(answer) ? shrinkCommand(shrinkable, finding) : undefined,
  };
}

const LISTS = { wrong: 'wrong', missed: 'missed', phantom: 'phantoms' } as const;

/** A namesake's ordinal changes when code moves, and a path outside is one machine's. */
const labelOf = ({ id, file, outside }: AnsweredPlace): string =>
  outside ? '(outside)' : (id?.replace(/~\d+$/, '') ?? file);

/** Each finding with its entry in a baseline. */
export function* entriesOf(
  lists: Pick<ReferenceScore, 'wrong' | 'missed' | 'phantoms'>,
): Generator<[NameFinding, KnownReference]> {
  for (const kind of ['wrong', 'missed', 'phantom'] as const) {
    const seen = new Map<string, number>();
    for (const finding of lists[LISTS[kind]]) {
      const { file, container, name, got } = finding;
      const entry = { kind, file, container, name, got: got[0] && labelOf(got[0]) };
      const key = KNOWN_REFERENCES.key(entry);
      const nth = (seen.get(key) ?? 0) + 1;
      seen.set(key, nth);
      yield [finding, { ...entry, nth: nth > 1 ? nth : undefined }];
    }
  }
}

export const describeEntry = ({ kind, file, container, name }: KnownReference): string =>
  `the ${kind === 'phantom' ? kind : `${kind} name`} "${name}" in ${container ? `${file}#${container}` : file}`;
