import { join } from 'node:path';
import pLimit from 'p-limit';
import { readJsonFile, relativePath, writeSafely } from '../files/index.js';
import {
  abridge,
  count,
  InputError,
  pathWord,
  serializeJson,
  shellWord,
  type Brevity,
} from '../model/index.js';
import { ChildError, TOOLS_AT_ONCE, type Values } from '../process/index.js';
import { fileDifferences, recordDifferences } from './differences.js';
import { GOLDEN_CASE, GOLDEN_RECORD, type GoldenRecord } from './formats/index.js';
import { inProcessCommand, NOT_LOADED } from './legs.js';
import { runLeg } from './run-case.js';
import { commandOf, valuesOf, type Suite } from './suite.js';

export interface CaseResult {
  name: string;
  passed: boolean;
  exitCode?: number;
  differences: string[];
}

export type GoldenMode = 'record' | 'verify';

/** What the command did, and how the in-process leg differs from it. */
async function runLegs(
  suite: Suite,
  values: Values,
  name: string,
): Promise<{ record: GoldenRecord; drift: string[] }> {
  const given = readJsonFile(GOLDEN_CASE, join(suite.root, name, GOLDEN_CASE.fileName));
  if (!given)
    throw new InputError(
      `${name} has a record and no ${GOLDEN_CASE.fileName}. Restore it, or delete the folder.`,
    );
  const record = await runLeg(suite, name, given, [...commandOf(suite, values), ...given.args]);
  const { inProcess } = suite.settings;
  if (!inProcess) return { record, drift: [] };
  const other = await runLeg(
    suite,
    name,
    given,
    inProcessCommand(inProcess, suite.root, values, given.args),
  );
  const said = Array.isArray(other.stderr) ? other.stderr.filter(Boolean).slice(-8) : [];
  if (other.exitCode === NOT_LOADED)
    throw new InputError(
      [
        `${inProcess.module} cannot be loaded, or gives no function "${inProcess.export}".`,
        ...said,
      ].join('\n'),
    );
  const isAlike = (record.exitCode === 0) === (other.exitCode === 0);
  const outcome = isAlike
    ? []
    : [`it ${other.exitCode === 0 ? 'succeeds' : 'fails'}, and the command does not`, ...said];
  const drift = [...outcome, ...fileDifferences(record, other)];
  return {
    record,
    drift: drift.length > 0 ? ['the in-process leg differs from the command:', ...drift] : [],
  };
}

/** A case whose legs differ is not recorded. */
async function runCase(
  suite: Suite,
  values: Values,
  name: string,
  mode: GoldenMode,
): Promise<CaseResult> {
  const path = join(suite.root, name, GOLDEN_RECORD.fileName);
  const stored = mode === 'verify' ? readJsonFile(GOLDEN_RECORD, path) : undefined;
  if (mode === 'verify' && !stored)
    return {
      name,
      passed: false,
      differences: [
        `it was never recorded. Run: fixture-oracle golden record ${pathWord(relativePath(suite.caller.cwd, suite.root) || '.')} --case ${shellWord(name)}`,
      ],
    };
  try {
    const { record, drift } = await runLegs(suite, values, name);
    const differences = [...(stored ? recordDifferences(stored, record) : []), ...drift];
    if (mode === 'record' && drift.length === 0) writeSafely(path, serializeJson(record));
    return { name, passed: differences.length === 0, exitCode: record.exitCode, differences };
  } catch (error) {
    if (!(error instanceof ChildError) || mode === 'record') throw error;
    return { name, passed: false, differences: error.message.split('\n') };
  }
}

export async function runSuite(
  suite: Suite,
  mode: GoldenMode,
  only: readonly string[] = suite.cases,
): Promise<{ passed: boolean; cases: CaseResult[] }> {
  const unknown = only.find((name) => !suite.cases.includes(name));
  if (unknown !== undefined) throw new InputError(`The suite has no case "${unknown}".`);
  const values = await valuesOf(suite);
  const limit = pLimit(TOOLS_AT_ONCE);
  const settled = await Promise.allSettled(
    only.map((name) => limit(runCase, suite, values, name, mode)),
  );
  const cases = settled.map((result, index) => {
    if (result.status === 'fulfilled') return result.value;
    throw result.reason instanceof ChildError
      ? new ChildError(`${only[index]}: ${result.reason.message}`)
      : result.reason;
  });
  return { passed: cases.length > 0 && cases.every(({ passed }) => passed), cases };
}

export function describeSuite(
  cases: readonly CaseResult[],
  mode: GoldenMode,
  brevity: Brevity,
): string[] {
  if (cases.length === 0)
    return [`The suite has no case, so it fails. Add a folder with a ${GOLDEN_CASE.fileName}.`];
  const failed = cases.filter(({ passed }) => !passed);
  // A diff needs more lines than a list does.
  const ofLines = { ...brevity, most: brevity.most * 5 };
  return [
    ...abridge(
      mode === 'record' ? cases.filter(({ passed }) => passed) : [],
      brevity,
      'recorded case',
      ({ name, exitCode }) => `${name}: recorded, with the exit code ${exitCode}`,
    ),
    ...abridge(failed, brevity, 'failed case', ({ name, differences }) => [
      `${name}:`,
      ...abridge(differences, ofLines, 'line', String).map((line) => `  ${line}`),
    ]),
    `${cases.length - failed.length} of ${count(cases.length, 'case')} ${mode === 'record' ? 'recorded' : 'as recorded'}`,
  ];
}
