// One variable may be bound in several places: by assignments, by updates such as `+=`, by imports.
import { groupBy, isResolved, remember, type Definition, type Use } from '../../model/index.js';
import type { Place } from './answers.js';
import { widthOf, type Truth } from './truth.js';

export interface NearMiss {
  truth: Truth;
  file: string;
  use: Use;
  /** None for an external name. */
  targets: readonly Definition[];
  place: Place;
  /** The tool gave a right place too. */
  hasRight?: boolean;
}

const VALUES: readonly Definition['kind'][] = ['variable', 'parameter', 'field'];

export const isValue = ({ kind }: Definition): boolean => VALUES.includes(kind);

export function isDecorated({ texts }: Truth, { file, line }: Definition): boolean {
  return /^\s*(@|\)\s*$)/.test(texts.lineAt(file, line - 1));
}

const isSameVariable = (one: Definition, other: Definition): boolean =>
  one === other ||
  (one.scope !== undefined &&
    one.scope === other.scope &&
    one.file === other.file &&
    one.name === other.name);

const dottedName = ({ container, name }: Use): string =>
  container ? `${container}.${name}` : name;

const IMPORTS = new WeakMap<readonly Use[], Map<string, Use[]>>();

function importsOf(truth: Truth, file: string, name: string): readonly Use[] {
  const { uses } = truth.names.get(file)!;
  const group = (): Map<string, Use[]> =>
    groupBy(
      uses.filter(({ role }) => role === 'import'),
      dottedName,
    );
  return remember(IMPORTS, uses, group).get(name) ?? [];
}

/** The dotted names of the variables that a name goes through, by their files. */
function variablesOf({ truth, file, use, targets }: NearMiss): Map<string, Set<string>> {
  const variables = new Map<string, Set<string>>();
  const add = (file: string, name: string): unknown =>
    remember(variables, file, () => new Set()).add(name);
  for (const target of targets) if (target.scope !== undefined) add(target.file, target.name);
  if (use.role === 'import') add(file, dottedName(use));
  for (const step of isResolved(use.answer) ? use.answer.via : [])
    for (const one of truth.usesAt(step)) add(step.file, dottedName(one));
  return variables;
}

/** An import of a variable that is also assigned, or an assignment of one that is also imported. */
function isBoundByImport(miss: NearMiss): boolean {
  const { truth, place } = miss;
  const found = truth.definitionsAt(place).filter(({ scope }) => scope !== undefined);
  return [...variablesOf(miss)].some(([file, names]) =>
    [...names].some((name) => {
      const imports = importsOf(truth, file, name);
      const leadsThere = ({ line, column, name, answer }: Use): boolean =>
        truth.matches(place, { file, line, column, spelling: name }) ||
        (isResolved(answer) && answer.targets.some((one) => truth.matches(place, one)));
      const isAssigned = found.some((one) => one.file === file && one.name === name);
      return (imports.length > 0 && isAssigned) || imports.some(leadsThere);
    }),
  );
}

/** The place writes to one of the targets, or to an item of it. */
export function writesTo(truth: Truth, place: Place, targets: readonly Definition[]): boolean {
  const isWrite = ({ role, line, column, name }: Use): boolean =>
    role === 'write' ||
    /^\[.*\]\s*[-+*/%&|^]*=(?!=)/.test(truth.texts.slice(place.file, line, column + widthOf(name)));
  const isTarget = (one: Definition): boolean =>
    targets.some((other) => isSameVariable(one, other));
  // A range may start at the `self` of `self.size = 0`.
  const { file, line, column } = place;
  const [owner = ''] = (column && /^\w+\./.exec(truth.texts.slice(file, line, column))) || [];
  return [place, { file, line, column: column && column + owner.length }]
    .flatMap((one) => truth.usesAt(one))
    .some((use) => isResolved(use.answer) && use.answer.targets.some(isTarget) && isWrite(use));
}

/** The string in `__slots__ = ("size",)`, or the name in `global size`. */
function isAnnounced({
  truth: { texts },
  targets,
  place: { file, line, column },
}: NearMiss): boolean {
  if (column === undefined) return false;
  const [quote, word] =
    /^(["']?)([\p{ID_Continue}]+)\1/u.exec(texts.slice(file, line, column))?.slice(1) ?? [];
  const isStatement = /^\s*(global|nonlocal)\s/.test(texts.lineAt(file, line));
  return targets.some(
    (one) =>
      one.file === file && one.spelling === word && (quote ? one.kind === 'field' : isStatement),
  );
}

/** Whether the place binds the variable that the name means. */
export function isRebinding(miss: NearMiss): boolean {
  const { truth, targets, place } = miss;
  return (
    truth.definitionsAt(place).some((one) => targets.some((other) => isSameVariable(one, other))) ||
    // To assign to a property calls its setter, and binds nothing.
    writesTo(
      truth,
      place,
      targets.filter((one) => isValue(one) || !isDecorated(truth, one)),
    ) ||
    isAnnounced(miss) ||
    isBoundByImport(miss)
  );
}

/** A type and a value may share a name, and then a compiler keeps them as one symbol. */
export const isOtherMeaning = ({ truth, targets, place }: NearMiss): boolean =>
  truth
    .definitionsAt(place)
    .some((one) =>
      targets.some(
        ({ file, name, kind }) =>
          one.file === file && one.name === name && (one.kind === 'type') !== (kind === 'type'),
      ),
    );
