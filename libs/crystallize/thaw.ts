import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  changeDisk,
  displayPath,
  isFile,
  writeSafely,
  type FixtureLocation,
} from '../files/index.js';
import { didYouMean, InputError } from '../model/index.js';
import { callScenarios } from './calls/scenarios.js';
import { FROZEN, frozenNames, readFrozenFile, serializeFrozen } from './formats/index.js';
import { declaredScenarios, isSomeoneElses, testModuleName } from './scenarios.js';

/** What is frozen under a name that no scenario has now. Its edges and calls still count. */
export function orphanedScenarios(location: FixtureLocation): string[] {
  const { scenarios, calls } = readFrozenFile(location);
  const lacking = (frozen: object, known: readonly { name: string }[]): string[] =>
    Object.keys(frozen).filter((name) => !known.some((one) => one.name === name));
  return [
    ...new Set([
      ...lacking(scenarios, declaredScenarios(location)),
      ...lacking(calls, callScenarios(location)),
    ]),
  ];
}

function removeTests(root: string, names: readonly string[]): void {
  for (const file of names.map((name) => join(root, testModuleName(name))))
    if (!isSomeoneElses(file)) changeDisk(file, () => rmSync(file, { force: true }));
}

/** Removes the generated tests of scenarios that are not frozen, and gives their names. */
export function removeStrayTests(
  location: FixtureLocation,
  frozen: { scenarios: object },
): string[] {
  const stray = declaredScenarios(location)
    .map(({ name }) => name)
    .filter((name) => {
      const file = join(location.root, testModuleName(name));
      return !Object.hasOwn(frozen.scenarios, name) && isFile(file) && !isSomeoneElses(file);
    });
  removeTests(location.root, stray);
  return stray;
}

/** Undoes `crystallize`, and gives the names of the scenarios. */
export function thaw(location: FixtureLocation, only?: string): string[] {
  const frozen = readFrozenFile(location);
  const names = frozenNames(frozen).filter((name) => name === (only ?? name));
  if (names.length === 0) {
    const stray = only === undefined ? removeStrayTests(location, frozen) : [];
    if (stray.length > 0) return stray;
    const hint =
      only === undefined
        ? ''
        : ` under the name "${only}".${didYouMean(only, frozenNames(frozen))}`;
    throw new InputError(`Nothing is frozen in ${displayPath(location.root)}${hint || '.'}`);
  }
  for (const name of names) {
    delete frozen.scenarios[name];
    delete frozen.calls[name];
  }
  // The tests go first, so that none is left without what it replays.
  removeTests(location.root, names);
  const path = join(location.root, FROZEN.fileName);
  if (frozenNames(frozen).length === 0) changeDisk(path, () => rmSync(path, { force: true }));
  else writeSafely(path, serializeFrozen(frozen.scenarios, frozen.calls));
  return names;
}
