import { join } from 'node:path';
import {
  digestValue,
  displayPath,
  isFile,
  readBytes,
  readJsonFile,
  type FixtureLocation,
} from '../files/index.js';
import { GENERATED_MARK, type TestModuleInput } from '../language/index.js';
import { languageWith } from '../language/registry/index.js';
import { didYouMean, InputError } from '../model/index.js';
import { digestSources, openSubject, type Oracle, type Subject } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { SCENARIOS, type Scenario } from './formats/index.js';

export interface NamedScenario extends Scenario {
  name: string;
}

/** The language of claims and of the driver, whatever else a folder holds. */
export const SCENARIO_LANGUAGE = languageWith('runtime', 'scenarios');

export function openForScenarios(location: FixtureLocation, caller: Caller): Promise<Subject> {
  return openSubject(location, caller, { language: SCENARIO_LANGUAGE.name });
}

/** A test that needs only the language's standard library, and imports the scenario's claims. */
export function generateTestModule(input: TestModuleInput): string {
  return SCENARIO_LANGUAGE.scenarios.writeTest(input);
}

export function declaredScenarios({ root }: FixtureLocation): NamedScenario[] {
  const { scenarios = {} } = readJsonFile(SCENARIOS, join(root, SCENARIOS.fileName)) ?? {};
  return Object.entries(scenarios).map(([name, one]) => ({ ...one, name }));
}

export function readScenarios(location: FixtureLocation, only?: string): NamedScenario[] {
  const path = join(location.root, SCENARIOS.fileName);
  const all = declaredScenarios(location);
  if (all.length === 0)
    throw new InputError(
      `${displayPath(path)} is missing or has no scenario. Add one with "claims".`,
    );
  const chosen = all.filter(({ name }) => name === (only ?? name));
  if (chosen.length > 0) return chosen;
  throw new InputError(
    `${displayPath(path)} has no scenario "${only}".${didYouMean(
      only!,
      all.map(({ name }) => name),
    )}`,
  );
}

/** Reads the claims and does not run them. */
export async function refuseWithoutClaims(
  oracle: Oracle,
  subject: Subject,
  { name, claims, entry }: NamedScenario,
): Promise<void> {
  const { files } = subject.listing;
  const absent = [claims, entry].find((file) => file !== undefined && !files.includes(file));
  if (absent)
    throw new InputError(
      `${SCENARIOS.fileName}: ${name}: the fixture has no file ${absent}.${didYouMean(absent, files)}`,
    );
  const outline = await oracle.outline(subject, claims!);
  if (SCENARIO_LANGUAGE.scenarios.hasClaims(await oracle.readText(subject, claims!), outline))
    return;
  throw new InputError(
    `The scenario ${name} has no claims, so it could never fail: ${claims} defines no claim_* function.`,
  );
}

export const observedVersion = (subject: Subject, scenario: NamedScenario): string =>
  digestValue([digestSources(subject), scenario.entry, scenario.args]).slice(0, 12);

/** `_` and `-` stay apart. */
export const testModuleName = (name: string): string =>
  SCENARIO_LANGUAGE.scenarios.testFile.replace('*', name.replaceAll('-', '__'));

export const isSomeoneElses = (module: string): boolean =>
  isFile(module) && !readBytes(module).includes(GENERATED_MARK);
