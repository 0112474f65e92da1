import * as z from 'zod';
import type { JsonFormat } from '../../files/index.js';
import { languageWith } from '../../language/registry/index.js';
import { closedObject, pathField } from '../../model/index.js';

const rowSchema = closedObject({
  file: pathField.describe('The file with the writes.'),
  qualname: z.string().min(1).describe('The function or class around them, or <module>.'),
  kind: z.enum(languageWith('stateKinds').stateKinds).describe('The state that they write.'),
  count: z.int().min(1).describe('Exactly how many there are.'),
  class: z
    .string()
    .min(1)
    .describe('"transitional" for debt, or one of the classes in oracle.rules.json.'),
  reason: z.string().regex(/\S/, 'must not be blank.').describe('Why they may stay.'),
});

const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export type AllowlistRow = z.output<typeof rowSchema>;

/** `fileName` is the folder of the shards. */
export const ALLOWLIST = {
  fileName: 'oracle.allowlist',
  schema: closedObject({
    files: list(pathField).describe('The files whose rows belong in this shard.'),
    rows: list(rowSchema).describe('The writes that are allowed.'),
  }).describe('One shard of the allowlist.'),
  whenEmpty: {},
} satisfies JsonFormat;

export const rowKey = ({
  file,
  qualname,
  kind,
}: Pick<AllowlistRow, 'file' | 'qualname' | 'kind'>): string => `${file}\0${qualname}\0${kind}`;
