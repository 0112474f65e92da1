import { parse } from 'jsonc-parser';
import type { Outline, Scenarios, TestModule, Trajectory } from '../../../language/index.js';
import { searchPath } from '../edges/layout.js';
import type { PythonSettings } from '../settings.js';
import { placeCallDriver } from './call-driver.js';
import { logicalLines } from './logical-lines.js';
import { writeTestModule } from './test-module.js';

const MODULE =
  /^([^]*?^# Runs that agreed: )(\d+)(\n# Observed version: ")(.*)("\n[^]*^FROZEN_PATH = \[\n)([^]*?)(^\]\n[^]*)/m;

function readTest(text: string): TestModule | undefined {
  const [, head, runs, between, observed, body, path, foot] = MODULE.exec(text) ?? [];
  const rows = path?.match(/^ {4}\{\n[^]*?^ {4}\},\n/gm);
  if (!rows || rows.join('') !== path) return undefined;
  // A step's literal is JSON, but for its last commas and its escapes.
  const toJson = (row: string): string =>
    row.replace(/\\(?:\\|U(\w{8}))/g, (escape, code?: string) =>
      code ? JSON.stringify(String.fromCodePoint(parseInt(code, 16))).slice(1, -1) : escape,
    );
  return {
    frame: [head!, between!, body!, foot!],
    runs: Number(runs),
    observed: observed!,
    steps: rows.map((row) => ({ ...(parse(toJson(row)) as Trajectory), text: row })),
  };
}

function hasClaims(text: string, { definitions }: Outline): boolean {
  const isImported = /^(from .+ import|\s+).*\bclaim_\w+,?\s*$/m.test(text);
  return (
    isImported || definitions.some((one) => one.kind !== 'class' && /^claim_\w*$/.test(one.name))
  );
}

export const scenarios: Scenarios<PythonSettings> = {
  // pytest collects a file of this name.
  testFile: 'test_oracle_frozen_*.py',
  writeTest: writeTestModule,
  readTest,
  searchPath,
  hasClaims,
  placeCallDriver,
  logicalLines,
};
