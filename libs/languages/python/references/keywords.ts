// The parameter that a keyword argument fills.
import {
  anyOf,
  isAbsent,
  only,
  outside,
  unknown,
  type Meaning,
  type OfClass,
  type Value,
} from './meaning.js';
import type { Members } from './members.js';

interface Callees {
  members: Members;
  valuesIn(meaning: Meaning): readonly Value[] | undefined;
}

/** It is absent if the callee has no such parameter, and `undefined` if the callee is not known. */
export function parameterOf(linker: Callees, callee: Value, key: string): Meaning | undefined {
  if (callee.is === 'outside') return outside();
  if (callee.is === 'class') return callee.isExact ? ofClass(linker, callee, key) : undefined;
  if (callee.is !== 'bound') return undefined;
  const { unit, row } = callee;
  if (row[0] !== 'function' && row[0] !== 'method') return undefined;
  const binding = row[6].keywords.find(([own]) => own === key)?.[1];
  return anyOf(binding ? [only(unit.bound[binding]!)] : []);
}

/** Calling a class hands the arguments to its `__new__`, and then to its `__init__`. */
function ofClass(linker: Callees, callee: OfClass, key: string): Meaning | undefined {
  const { members } = linker;
  const classes = members.withoutMetaclass(callee.type);
  if (!classes) return undefined;
  const ofMethod = (name: string): Meaning | undefined => {
    const functions = linker.valuesIn(members.of(callee, name));
    return (
      functions && anyOf(functions.map((one) => parameterOf(linker, one, key) ?? unknown('callee')))
    );
  };
  const starting = members.dataFieldOf(classes, key) ?? ofMethod('__init__');
  if (!classes.some((one) => one.members.has('__new__'))) return starting;
  const making = ofMethod('__new__');
  const isBoth = making && !isAbsent(making) && starting && !starting.reason;
  return isBoth ? anyOf([making, starting]) : making;
}
