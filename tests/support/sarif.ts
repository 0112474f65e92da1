import { expect } from '@jest/globals';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import type { Log } from 'sarif';
import { cli, type Variables } from './commands.js';
import { readJson } from './folders.js';
import { installed } from './nx.js';

// One of the schema's patterns is not valid with the flag `u`.
const ajv = new Ajv.default({ strict: false, unicodeRegExp: false });
addFormats.default(ajv);
const isValid = ajv.compile(
  readJson(installed('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json')),
);

/** Holds a log to the schema and to what GitHub asks for, and gives it in short. */
export function readSarif(text: string) {
  const log: Log = JSON.parse(text);
  isValid(JSON.parse(text));
  expect(isValid.errors).toBeNull();
  expect(log.runs).toHaveLength(1);
  const [{ tool, results, invocations }] = log.runs;
  const described = tool.driver.rules!.filter(
    (rule) => rule.shortDescription?.text && rule.fullDescription?.text && rule.help?.text,
  );
  expect(described.map(({ id }) => id)).toEqual([...new Set(results?.map((one) => one.ruleId))]);
  const [{ executionSuccessful, toolExecutionNotifications }] = invocations!;
  return {
    results,
    found: results?.map(({ level, ruleId, locations, suppressions }) => {
      const { artifactLocation, region } = locations![0].physicalLocation!;
      const place = [artifactLocation!.uri, region!.startLine, region!.startColumn].filter(Boolean);
      return `${level} ${ruleId} ${place.join(':')}${suppressions?.length ? ' suppressed' : ''}`;
    }),
    isWhole: executionSuccessful,
    notes: toolExecutionNotifications!.map(({ level, message }) => `${level} ${message.text}`),
  };
}

export async function cliSarif(cwd: string, args: string[], env: Variables = {}) {
  const { stdout, exitCode } = await cli(cwd, [...args, '--format', 'sarif'], env);
  return { ...readSarif(stdout), exitCode };
}
