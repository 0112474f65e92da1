// Conventions: answers that differ from the oracle's, and that a tool may give on purpose.
import { posix } from 'node:path';
import { closure, isResolved, remember, type Definition, type Use } from '../../model/index.js';
import type { NAME_TOLERANCES } from '../formats/index.js';
import { isOutside, type Place } from './answers.js';
import { isDecorated, isRebinding, isValue, type NearMiss } from './bindings.js';
import { countBefore, itemsBetween, widthOf, type Truth } from './truth.js';

/** Directly or not. */
export const overrides = (member: Definition, base: Definition): boolean =>
  closure(member.overrides ?? [], (one) => one.overrides ?? []).has(base);

/** The names after a class's own that it inherits from. */
function basesOf(truth: Truth, type: Definition): Use[] {
  const { definitions, uses } = truth.names.get(type.file)!;
  const later = definitions.slice(countBefore(definitions, type) + 1);
  const end = later.find(({ kind }) => kind !== 'type') ?? { line: Infinity, column: 0 };
  return itemsBetween(uses, type, end).filter(({ role }) => role === 'inherit');
}

/** What cannot be read, such as a stub inside a tool's own program, gets the benefit of the doubt. */
function isNamed(truth: Truth, place: Place, names: readonly string[]): boolean {
  if (!isOutside(place))
    return truth.definitionsAt(place).some(({ spelling }) => names.includes(spelling));
  const text = truth.texts.lineOutside(place.file, place.line);
  return text === undefined || names.some((name) => text.includes(name));
}

function isConstructor({ truth, use, targets, place }: NearMiss): boolean {
  const classes = targets.filter(({ kind }) => kind === 'class');
  if (use.role !== 'call' || classes.length === 0) return false;
  if (isOutside(place)) return isNamed(truth, place, truth.naming.constructors);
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

/** A call of a value is answered with what the call runs, or with the signature that it fits. */
function isCallable({ truth, use, targets, place, hasRight }: NearMiss): boolean {
  const { constructors, callMethods, signature } = truth.naming;
  const isOfValue =
    targets.length === 0 || targets.some((one) => isValue(one) || isDecorated(truth, one));
  if (use.role !== 'call' || !(isOfValue || hasRight)) return false;
  const { file, line, column } = place;
  return (
    isNamed(truth, place, [...constructors, ...callMethods]) ||
    (column !== undefined && !!signature?.test(truth.texts.slice(file, line, column))) ||
    (isOfValue &&
      !!hasRight &&
      truth.definitionsAt(place).some((one) => !isValue(one) || one.spelling !== use.name))
  );
}

const FOLDERS = new WeakMap<object, Set<string>>();

/** The name of the outermost folder around a file that has sources, or else the file's own. */
function packageOf({ names }: Truth, file: string): string {
  const parts = file.replace(/\.\w+$/, '').split('/');
  const folders = remember(
    FOLDERS,
    names,
    () => new Set([...names.keys()].map((one) => posix.dirname(one))),
  );
  return parts.find((_, at) => folders.has(parts.slice(0, at + 1).join('/'))) ?? parts.at(-1)!;
}

/** The stub is beside the source, or one that comes with the tool. */
function isStub({ truth, targets, place }: NearMiss): boolean {
  const ending = truth.naming.stubs.find((one) => place.file.endsWith(one));
  if (!ending) return false;
  const stem = place.file.slice(0, -ending.length);
  return targets.some(({ file }) => {
    const own = file.replace(/\.\w+$/, '');
    // A tool's own stubs may declare a name in another file of the package than its source does.
    return isOutside(place)
      ? stem.replaceAll('-stubs/', '/').split('/').includes(packageOf(truth, file))
      : stem === own;
  });
}

/** In `a.b`, the package `a` is answered with the module `a.b`. */
function isLongerModule({ truth, file, use, place }: NearMiss): boolean {
  if (!truth.definitionsAt(place).some(({ spelling }) => spelling === '')) return false;
  for (let part = use; ;) {
    const end = part.column + widthOf(part.name);
    const [next] = truth.usesAt({ file, line: part.line, column: end + 1 });
    if (!next || truth.texts.slice(file, part.line, end, end + 1) !== '.') return false;
    const { answer } = (part = next);
    if (isResolved(answer) && answer.targets.some((one) => truth.matches(place, one))) return true;
  }
}

/** The language gives a module names such as `__file__`, and the tool answers with the module. */
const isModuleAttribute = ({ truth, use, targets, place }: NearMiss): boolean =>
  targets.length === 0 &&
  /^__\w+__$/.test(use.name) &&
  truth.definitionsAt(place).some(({ spelling }) => spelling === '');

/**
 * The key of an object, or of a pattern, is taken for a definition of itself. Or, beside the right
 * answer, for the same key of another type that the object could have.
 */
function isKey({ truth, file, use, place, hasRight }: NearMiss): boolean {
  const { line, column, role, name } = use;
  const isItself =
    place.file === file && place.line === line && (place.column ?? column) === column;
  const isNamesake = ({ kind, spelling }: Definition): boolean =>
    kind === 'field' && spelling === name;
  if (!isItself && !(hasRight && truth.definitionsAt(place).some(isNamesake))) return false;
  const before = truth.texts.slice(file, line, 1, column);
  return role === 'write' ? !before.endsWith('.') : role === 'read' && /(^|[{,])\s*$/.test(before);
}

/** The overloads of a function are one symbol, and then so are their parameters of one name. */
const isOfOverload = ({ truth, targets, place, hasRight }: NearMiss): boolean =>
  !!hasRight &&
  truth.definitionsAt(place).some(
    (found) =>
      (found.kind === 'parameter' || (found.kind === 'type' && found.isLocal)) &&
      targets.some(
        ({ file, name, kind }) =>
          file === found.file &&
          // A constructor's parameter can declare a field.
          name === (kind === 'field' ? found.name.replace(/\.[^.]+(?=\.[^.]+$)/, '') : found.name),
      ),
  );

const isOverridden = ({ truth, targets, place }: NearMiss): boolean =>
  truth.definitionsAt(place).some((found) => targets.some((one) => overrides(one, found)));

type Name = (typeof NAME_TOLERANCES)[number];

export const TOLERANCES: Readonly<Partial<Record<string, (miss: NearMiss) => boolean>>> = {
  constructors: isConstructor,
  callables: isCallable,
  rebindings: isRebinding,
  overridden: isOverridden,
  stubs: isStub,
  'dotted-modules': isLongerModule,
  'module-attributes': isModuleAttribute,
  keys: isKey,
  overloads: isOfOverload,
} satisfies Partial<Record<Name, unknown>>;

type Omission = (truth: Truth, file: string, use: Use) => boolean;

/** The names that a tool may leave without an answer. */
export const OMISSIONS: Readonly<Partial<Record<string, Omission>>> = {
  strings: ({ texts }, file, { role, line, column }) =>
    role !== 'type' &&
    role !== 'import' &&
    column > 1 &&
    /["'`]/.test(texts.slice(file, line, column - 1, column)),
  unchecked: ({ texts, naming }, file, { line }) =>
    !!naming.isUnchecked?.(texts.linesOf(file), line),
} satisfies Partial<Record<Name, Omission>>;
