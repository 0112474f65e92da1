import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { plainOutline, plainText, type Outline, type Sources } from '../../language/index.js';

const cell = z.object({ cell_type: z.string(), metadata: z.object({}) });
const code = cell.extend({ outputs: z.array(z.unknown()), execution_count: z.number().nullable() });

/** What Jupyter and other tools demand of a notebook, beyond what the oracle reads. */
const wholeNotebook = z.object({
  nbformat: z.number(),
  nbformat_minor: z.number(),
  metadata: z.object({}),
  cells: z.array(z.union([code, cell.refine((one) => one.cell_type !== 'code')])),
});

/** A notebook is cut by the lines of its JSON. A cut that takes a key of the format is undone. */
export const notebookOutline = (sources: Sources, file: string): Outline => ({
  ...plainOutline(sources, file),
  hasMisplaced: !wholeNotebook.safeParse(parse(plainText(sources, file))).success,
});
