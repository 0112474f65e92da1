import { fileURLToPath } from 'node:url';
import { completeLanguage } from '../../libs/language/checks/index.js';
import {
  readCases,
  runCases,
  type Case,
  type CaseResult,
} from '../../libs/language/conformance/index.js';
import type { LanguageDefinition } from '../../libs/language/index.js';
import { OracleError } from '../../libs/model/index.js';
import { findTest, TEST_TIMEOUT_MS, type Test } from './test-runner.js';

export type { CaseResult } from '../../libs/language/conformance/index.js';

const LABEL = 'The language';

const casesIn = (folder: string | URL): Case[] =>
  readCases(typeof folder === 'string' ? folder : fileURLToPath(folder));

/** The conformance kit: runs a folder of cases on a language, and gives the result of each. */
export async function checkLanguage<Settings>(
  language: LanguageDefinition<Settings>,
  folder: string | URL,
): Promise<CaseResult[]> {
  return runCases(completeLanguage(language, LABEL), casesIn(folder));
}

/** Makes each case a test. Call it in a Jest file, or pass another runner's `test`. */
export function testLanguage<Settings>(
  language: LanguageDefinition<Settings>,
  folder: string | URL,
  runnersTest?: Test,
): void {
  const test = findTest(runnersTest);
  const whole = completeLanguage(language, LABEL);
  for (const one of casesIn(folder)) {
    const verify = async (): Promise<void> => {
      const { problems } = (await runCases(whole, [one]))[0]!;
      if (problems.length > 0) throw new OracleError(problems.join('\n'));
    };
    test(`${one.name}: ${one.about}`, verify, TEST_TIMEOUT_MS);
  }
}
