// What a name can stand for, before that is boiled down to an answer.
import type { Reason, Written } from '../../../model/index.js';
import type { Bound, Class, Module, Unit } from './unit.js';

/** Something outside the fixture. It has its dotted name, unless it may hold things of the fixture. */
export interface Outside {
  is: 'outside';
  path?: string;
}

export type Origin = Bound | Module | Outside;

export interface Meaning {
  origins: readonly Origin[];
  via: readonly Written[];
  /** It is unknown. */
  reason?: Reason;
  /** On some path the name has no binding. */
  mayBeAbsent?: boolean;
  /** Its value may not be the one that its origin gave it. */
  isChanged?: boolean;
  /** It is this member of a receiver, which may be of a subclass. */
  mayBeOverridden?: { owner: OfClass; key: string };
}

/** A receiver is not exact, since it may be of a subclass. */
export interface OfClass {
  is: 'class' | 'instance' | 'super';
  type: Class;
  isExact: boolean;
}

/** What an expression gives when it runs. A `Bound` here is a function, as it is written. */
export type Value = Origin | OfClass;

/** The ways back into the linker, for its parts. */
export interface Resolver {
  meaningOf(unit: Unit, term: number): Meaning;
  /** `undefined` if only running could tell. */
  valuesOf(unit: Unit, term: number): readonly Value[] | undefined;
}

const NO_STEPS: readonly Written[] = [];

export const ABSENT: Meaning = { origins: [], via: NO_STEPS, mayBeAbsent: true };

export const unknown = (reason: Reason): Meaning => ({ origins: [], via: NO_STEPS, reason });

export const only = (origin: Origin): Meaning => ({ origins: [origin], via: NO_STEPS });

export const outside = (path?: string): Meaning => only({ is: 'outside', path });

export const isOutside = (values: readonly Value[] | undefined, path: string): boolean =>
  values?.every((one) => one.is === 'outside' && one.path === path) ?? false;

export const isAbsent = ({ origins, reason }: Meaning): boolean => !reason && origins.length === 0;

export const surely = (meaning: Meaning): Meaning =>
  meaning.mayBeAbsent ? { ...meaning, mayBeAbsent: false } : meaning;

/** A name that is read and has no binding fails, so only its bindings can be meant. */
export const orUnknown = (meaning: Meaning, reason: Reason): Meaning =>
  isAbsent(meaning) ? unknown(reason) : surely(meaning);

// Each name in a chain lists the rest of it, so the output would grow with the square.
const MOST_STEPS = 200;

export function through(step: Written, meaning: Meaning): Meaning {
  if (meaning.origins.length === 0) return meaning;
  if (meaning.via.length >= MOST_STEPS) return unknown('too-deep');
  // A cycle of imports can lead through the same one again.
  const again = meaning.via.findIndex(
    (one) => one.line === step.line && keyOf(one) === keyOf(step),
  );
  return { ...meaning, via: [step, ...meaning.via.slice(again + 1)] };
}

/** Any one of them. */
export function anyOf(meanings: readonly Meaning[]): Meaning {
  if (meanings.length === 1) return meanings[0]!;
  const steps = meanings.flatMap(({ via }) => via);
  return (
    meanings.find(({ reason }) => reason) ?? {
      origins: [...new Set(meanings.flatMap(({ origins }) => origins))],
      via: steps.length < 2 ? steps : [...new Map(steps.map((one) => [keyOf(one), one])).values()],
      mayBeAbsent: meanings.some(({ mayBeAbsent }) => mayBeAbsent),
      isChanged: meanings.some(({ isChanged }) => isChanged),
    }
  );
}

const keyOf = ({ file, line, column }: Written): string => `${line}:${column}:${file}`;

/** The members that the code assigns from outside their owner. */
export class Patches {
  readonly #keys = new Map<unknown, Set<string | null>>();

  /** `null` is a computed name. */
  add(owner: Value, key: string | null): void {
    const own = ownerOf(owner);
    this.#keys.set(own, (this.#keys.get(own) ?? new Set()).add(key));
  }

  has(owner: Value, key: string | null): boolean {
    return this.#keys.get(ownerOf(owner))?.has(key) ?? false;
  }
}

/** What is assigned on one instance of a class is taken to be assigned on all. */
function ownerOf(value: Value): unknown {
  if (value.is === 'outside') return value.path;
  return value.is === 'class' ? value.type : value.is === 'instance' ? value.type.row : value;
}
