// Which scenarios have calls to observe.
import { digestValue, type FixtureLocation } from '../../files/index.js';
import { InputError } from '../../model/index.js';
import type { Subject } from '../../oracle/index.js';
import { readFrozenFile, SCENARIOS } from '../formats/index.js';
import {
  declaredScenarios,
  observedVersion,
  readScenarios,
  type NamedScenario,
} from '../scenarios.js';

/** The whole test suite, which needs no declaring. */
const DEFAULT_SUITE: NamedScenario = { name: 'tests', pytest: [] };

/** Each that could be asked for by its name. */
export function callScenarios(location: FixtureLocation): NamedScenario[] {
  const declared = declaredScenarios(location);
  const isTaken = declared.some(({ name }) => name === DEFAULT_SUITE.name);
  const runnable = declared.filter(({ entry, pytest }) => entry ?? pytest);
  return isTaken ? runnable : [...runnable, DEFAULT_SUITE];
}

/** With no name given, the default suite runs if nothing else can, or if it is frozen already. */
export function chooseCallScenarios(location: FixtureLocation, only?: string): NamedScenario[] {
  const all = callScenarios(location);
  const wantsDefault =
    all.length === 1 || Object.hasOwn(readFrozenFile(location).calls, DEFAULT_SUITE.name);
  const chosen = all.filter((one) =>
    only === undefined ? one !== DEFAULT_SUITE || wantsDefault : one.name === only,
  );
  if (chosen.length > 0) return chosen;
  const { name } = readScenarios(location, only)[0]!;
  throw new InputError(`${SCENARIOS.fileName}: ${name} has no "entry" or "pytest" to run.`);
}

export const callsVersion = (subject: Subject, scenario: NamedScenario): string =>
  digestValue([observedVersion(subject, scenario), scenario.pytest]).slice(0, 12);
