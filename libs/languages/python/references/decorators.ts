// Whether a decorator gives back the function or class that it is given.
import type { Resolver, Value } from './meaning.js';
import type { FunctionDetails } from './tables.js';
import type { Class, Unit } from './unit.js';

const KNOWN = new Set([
  'abc.abstractmethod',
  'builtins.classmethod',
  'builtins.staticmethod',
  'dataclasses.dataclass',
  'enum.unique',
  'functools.total_ordering',
  ...['typing', 'typing_extensions'].flatMap((module) =>
    ['final', 'no_type_check', 'overload', 'override', 'runtime_checkable'].map(
      (name) => `${module}.${name}`,
    ),
  ),
]);

function functionIn(value: Value): (FunctionDetails & { unit: Unit }) | undefined {
  if (value.is !== 'bound' || value.row[0] !== 'function') return undefined;
  return { ...value.row[6], unit: value.unit };
}

/** `isCalled` is for `@make(…)`, where the decorator is what the function returns. */
function keeps(resolver: Resolver, decorator: Value, isCalled: boolean): boolean {
  if (decorator.is === 'outside') return KNOWN.has(decorator.path!);
  const { unit, returns = 0, first } = functionIn(decorator) ?? {};
  if (!unit || returns <= 0) return false;
  if (isCalled)
    return resolver.valuesOf(unit, returns)?.every((one) => keeps(resolver, one, false)) ?? false;
  const { origins, isChanged } = resolver.meaningOf(unit, returns);
  return !isChanged && origins.length === 1 && origins[0] === unit.bound[first ?? 0];
}

export function isTransparent(resolver: Resolver, unit: Unit, decorators: number[]): boolean {
  return decorators.every((term) =>
    resolver.valuesOf(unit, Math.abs(term))?.every((one) => keeps(resolver, one, term < 0)),
  );
}

/** The members that the fixture's own decorators of a class assign on their argument. */
export function assignedByDecorators(resolver: Resolver, { unit, row }: Class): (string | null)[] {
  const functionsOf = (home: Unit, term: number): ReturnType<typeof functionIn>[] =>
    resolver.valuesOf(home, term)?.map(functionIn) ?? [];
  const decorators = row.decorators.flatMap((term) =>
    functionsOf(unit, Math.abs(term)).flatMap((one) =>
      one && term < 0 ? functionsOf(one.unit, Math.max(one.returns ?? 0, 0)) : one,
    ),
  );
  return decorators.flatMap((one) => {
    const isArgument = (term: number): boolean =>
      term > 0 &&
      resolver.meaningOf(one!.unit, term).origins[0] === one!.unit.bound[one!.first ?? 0];
    const patches = one?.first ? one.unit.tables.patches : [];
    return patches.filter(([term]) => isArgument(term)).map(([, key]) => key);
  });
}
