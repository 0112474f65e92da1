import { join } from 'node:path';
import {
  didYouMean,
  digestValue,
  displayPath,
  readJsonFile,
  SCENARIOS,
  type FixtureLocation,
  type Scenario,
} from '../fixture/index.js';
import { InputError } from '../graph/index.js';
import { digestSources, openSubject, type Oracle, type Subject } from '../oracle/index.js';
import { readSource, type Caller } from '../runner/index.js';

export interface NamedScenario extends Scenario {
  name: string;
}

/** Claims and the driver are Python, whatever else the folder holds. */
export function openForScenarios(location: FixtureLocation, caller: Caller): Subject {
  return openSubject(location, caller, { language: 'python' });
}

export function readScenarios({ root }: FixtureLocation, only?: string): NamedScenario[] {
  const path = join(root, SCENARIOS.fileName);
  const all = Object.entries(readJsonFile(SCENARIOS, path)?.scenarios ?? {}).map(([name, one]) => ({
    ...one,
    name,
  }));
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
  const compiler = oracle.compilerFor(subject);
  const source = readSource(subject, claims!);
  const { definitions } = await compiler.outline(subject, claims!, source);
  const isImported = /^(from .+ import|\s+).*\bclaim_\w+,?\s*$/m.test(source.toString());
  if (isImported || definitions.some((one) => one.kind !== 'class' && /^claim_\w*$/.test(one.name)))
    return;
  throw new InputError(
    `The scenario ${name} has no claims, so it could never fail: ${claims} defines no claim_* function.`,
  );
}

export const observedVersion = (subject: Subject, scenario: NamedScenario): string =>
  digestValue([digestSources(subject), scenario.entry, scenario.args]).slice(0, 12);

/** `_` and `-` stay apart, and the name is one that pytest collects. */
export const testModuleName = (name: string): string =>
  `test_oracle_frozen_${name.replaceAll('-', '__')}.py`;
