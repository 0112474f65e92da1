import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import { languageWith } from '../../language/registry/index.js';
import { closedObject, pathField } from '../../model/index.js';

const DEBT = {
  count: z.int().min(1).describe('Exactly how many there are.'),
  class: z
    .string()
    .min(1)
    .describe('"transitional" for debt, or one of the classes in oracle.rules.json.'),
  reason: z.string().regex(/\S/, 'must not be blank.').describe('Why they may stay.'),
};

const rowSchema = closedObject({
  file: pathField.describe('The file with the writes.'),
  qualname: z.string().min(1).describe('The function or class around them, or <module>.'),
  kind: z.enum(languageWith('stateKinds').stateKinds).describe('The state that they write.'),
  ...DEBT,
});

const importRowSchema = closedObject({
  file: pathField.describe('The file with the imports.'),
  target: pathField.describe('The file that they import.'),
  rule: z.string().min(1).describe('The name of the rule that they break.'),
  ...DEBT,
});

const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export type AllowlistRow = z.output<typeof rowSchema>;
export type ImportRow = z.output<typeof importRowSchema>;

/** `fileName` is the folder of the shards. */
export const ALLOWLIST = {
  fileName: 'oracle.allowlist',
  schema: closedObject({
    files: list(pathField).describe('The files whose rows belong in this shard.'),
    rows: list(rowSchema).describe('The writes that are allowed.'),
    imports: list(importRowSchema).describe('The imports that are allowed to break a rule.'),
  }).describe('One shard of the allowlist.'),
  whenEmpty: {},
} satisfies JsonFormat;

/** What a row is about, without its count. */
export type RowSubject =
  Pick<AllowlistRow, 'file' | 'qualname' | 'kind'> | Pick<ImportRow, 'file' | 'target' | 'rule'>;

export const rowKey = (row: RowSubject): string =>
  'target' in row
    ? `${row.file}\0${row.target}\0${row.rule}\0`
    : `${row.file}\0${row.qualname}\0${row.kind}`;
