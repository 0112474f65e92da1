import * as z from 'zod';
import { InputError, remember, validate } from '../../model/index.js';
import type { Answers } from '../references/answers.js';
import { OUTPUT, parseJson } from './json.js';
import type { FixturePaths } from './paths.js';

const position = z.int().min(1, 'must be 1 or more, since lines and columns start at 1.');

const row = z.object({
  file: z.string(),
  line: position,
  column: position,
  target: z.object({ file: z.string(), line: position, column: position.nullish() }).nullable(),
});

/** Each row is checked by itself, so that a million are not held twice. */
export function readReferences(bytes: Buffer, { toFile }: FixturePaths): Answers {
  const rows = parseJson(bytes);
  if (!Array.isArray(rows)) throw new InputError(`${OUTPUT} is not a list.`);
  const answers: Answers = new Map();
  for (const [index, value] of rows.entries()) {
    const { file, line, column, target } =
      row.safeParse(value).data ?? validate(row, value, () => `${OUTPUT}[${index}]`);
    rows[index] = undefined;
    const places = target
      ? [{ file: toFile(target.file), line: target.line, column: target.column ?? undefined }]
      : [];
    remember(answers, toFile(file), () => []).push({ line, column, places });
  }
  return answers;
}
