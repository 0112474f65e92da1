import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import {
  closedObject,
  commandField,
  environmentField,
  globField,
  pathField,
  schemaField,
  timeoutField,
} from '../../model/index.js';

function isPattern(text: string): boolean {
  try {
    return new RegExp(text) instanceof RegExp;
  } catch {
    return false;
  }
}

const suiteSchema = closedObject({
  $schema: schemaField,
  command: commandField.describe("The program and its first arguments. A case's args follow."),
  inProcess: closedObject({
    module: z.string().min(1).describe("A JavaScript or Python file, from the suite's folder."),
    export: z
      .string()
      .min(1)
      .default('default')
      .describe("The function. It gets the case's args and its stdin."),
  })
    .optional()
    .describe('A second leg, which must give the same files and the same success or failure.'),
  replacements: z
    .array(
      closedObject({
        pattern: z
          .string()
          .min(1)
          .refine(isPattern, 'is not a valid regular expression.')
          .describe('A regular expression.'),
        with: z.string().describe('The text that stands for each match.'),
      }),
    )
    .default([])
    .describe('What varies from run to run, in both streams and in text files.'),
  env: environmentField.optional().describe('Variables for every case.'),
  timeout: timeoutField.describe('Seconds for one case. Default: 60.'),
  inputs: z
    .array(globField)
    .optional()
    .describe(
      "Globs or folders of the command's own files, from the workspace root. With them Nx caches the suite.",
    ),
}).describe('Makes its folder a suite of golden cases.');

const caseSchema = closedObject({
  $schema: schemaField,
  args: z.array(z.string()).default([]).describe("Added to the suite's command."),
  stdin: z.string().optional().describe('Its standard input.'),
  env: environmentField.optional().describe('Its variables.'),
  absent: z.array(pathField).default([]).describe('Files whose absence is part of the record.'),
}).describe('One golden case. The other files of its folder are its inputs.');

const content = z.union([
  z.array(z.string()),
  closedObject({ base64: z.string().describe('The bytes.') }),
]);

const recordSchema = closedObject({
  version: z.literal(1).describe('The version of this format.'),
  exitCode: z.int().describe('The exit code.'),
  stdout: content.describe('Its lines, or its bytes if it is not text.'),
  stderr: content.describe('Its lines, or its bytes if it is not text.'),
  files: z.record(z.string(), content).describe('The files that were made or changed.'),
  absent: z
    .array(z.string())
    .describe('The inputs that were removed, and the named files that are not there.'),
}).describe('What a case did when it was recorded.');

export type GoldenSuite = z.output<typeof suiteSchema>;
export type GoldenCase = z.output<typeof caseSchema>;
export type GoldenRecord = z.output<typeof recordSchema>;

export const GOLDEN = {
  fileName: 'oracle.golden.json',
  schema: suiteSchema,
  whenEmpty: {},
} satisfies JsonFormat;
export const GOLDEN_CASE = {
  fileName: 'case.json',
  schema: caseSchema,
  whenEmpty: {},
} satisfies JsonFormat;
export const GOLDEN_RECORD = {
  fileName: 'golden.json',
  schema: recordSchema,
  whenEmpty: {},
} satisfies JsonFormat;
