import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { changeDisk, displayPath, writeSafely, type FixtureLocation } from '../files/index.js';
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

/** Undoes `crystallize`, and gives the names of the scenarios. */
export function thaw(location: FixtureLocation, only?: string): string[] {
  const frozen = readFrozenFile(location);
  const names = frozenNames(frozen).filter((name) => name === (only ?? name));
  if (names.length === 0) {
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
  const isEmpty = frozenNames(frozen).length === 0;
  const path = join(location.root, FROZEN.fileName);
  const gone = [
    ...names
      .map((name) => join(location.root, testModuleName(name)))
      .filter((file) => !isSomeoneElses(file)),
    ...(isEmpty ? [path] : []),
  ];
  if (!isEmpty) writeSafely(path, serializeFrozen(frozen.scenarios, frozen.calls));
  for (const file of gone) changeDisk(file, () => rmSync(file, { force: true }));
  return names;
}
