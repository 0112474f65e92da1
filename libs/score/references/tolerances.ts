// Conventions: answers that differ from the oracle's, and that a tool may give on purpose.
import { hasExtension } from '../../language/index.js';
import { isResolved, type Definition, type Use } from '../../model/index.js';
import type { NAME_TOLERANCES } from '../formats/index.js';
import { isOutside, type Place } from './answers.js';
import { countBefore, itemsBetween, type Truth } from './truth.js';

export interface NearMiss {
  truth: Truth;
  file: string;
  use: Use;
  /** None for an external name. */
  targets: readonly Definition[];
  place: Place;
}

/** All that can be reached from `start`, itself too. */
function closure<Item>(start: readonly Item[], next: (item: Item) => readonly Item[]): Set<Item> {
  const reached = new Set(start);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached;
}

/** Directly or not. */
export const overrides = (member: Definition, base: Definition): boolean =>
  closure(member.overrides ?? [], (one) => one.overrides ?? []).has(base);

export const isSameVariable = (one: Definition, other: Definition): boolean =>
  one.scope !== undefined &&
  one.scope === other.scope &&
  one.file === other.file &&
  one.name === other.name;

/** The names after a class's own that it inherits from. */
function basesOf(truth: Truth, type: Definition): Use[] {
  const { definitions, uses } = truth.names.get(type.file)!;
  const later = definitions.slice(countBefore(definitions, type) + 1);
  const end = later.find(({ kind }) => kind !== 'type') ?? { line: Infinity, column: 0 };
  return itemsBetween(uses, type, end).filter(({ role }) => role === 'inherit');
}

function isConstructor({ truth, use, targets, place }: NearMiss): boolean {
  const classes = targets.filter(({ kind }) => kind === 'class');
  if (use.role !== 'call' || classes.length === 0) return false;
  if (isOutside(place)) return true;
  const family = closure(classes, (type) =>
    basesOf(truth, type).flatMap(({ answer }) => (isResolved(answer) ? answer.targets : [])),
  );
  return truth
    .definitionsAt(place)
    .some(
      ({ file, name, spelling }) =>
        truth.naming.constructors.includes(spelling) &&
        [...family].some((type) => type.file === file && `${type.name}.${spelling}` === name),
    );
}

/** The stub is beside the source, or one that comes with the tool. */
function isStub({ truth, targets, place }: NearMiss): boolean {
  const { stubs } = truth.naming;
  if (!hasExtension(place.file, stubs)) return false;
  const stem = place.file.slice(0, -stubs.find((one) => place.file.endsWith(one))!.length);
  const top = (file: string): string[] => file.replace(/\.\w+$/, '').split('/');
  return targets.some(({ file }) => top(file).some((part) => stem.split('/').includes(part)));
}

const related =
  (holds: (found: Definition, target: Definition) => boolean) =>
  ({ truth, targets, place }: NearMiss): boolean =>
    truth.definitionsAt(place).some((found) => targets.some((target) => holds(found, target)));

export const TOLERANCES: Readonly<Partial<Record<string, (miss: NearMiss) => boolean>>> = {
  constructors: isConstructor,
  rebindings: related(isSameVariable),
  overridden: related((found, target) => overrides(target, found)),
  stubs: isStub,
} satisfies Record<(typeof NAME_TOLERANCES)[number], unknown>;
