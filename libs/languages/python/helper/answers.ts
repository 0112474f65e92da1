import * as z from 'zod';
import type { Outline, Statement } from '../../../language/index.js';
import { PROVENANCES } from '../provenances.js';

const moduleName = z.object({
  module: z.string(),
  /** The number of leading dots. */
  level: z.number(),
});

const place = { cell: z.number().optional(), line: z.number() };

const scannedImport = moduleName.extend({
  ...place,
  container: z.string().nullable(),
  provenance: z.enum(PROVENANCES.map(({ name }) => name)),
  optional: z.literal(true).optional(),
  /** Attributes may follow the name of an `object`. A package is run as `main`, or read as `data`. */
  form: z.enum(['object', 'main', 'data']).optional(),
  /** Of a `from` import or a `fromlist`. */
  names: z.array(z.string()).optional(),
  /** The function that was called, if it is not a statement. */
  via: z.string().optional(),
  /** A literal `package` argument. Without one, dots start at the file's own package. */
  package: z.string().optional(),
});

const binding = z.object({
  name: z.string(),
  from: moduleName.extend({ name: z.string().optional() }).optional(),
});

const syntaxError = z.object({ ...place, message: z.string() });

export const fileScan = z.object({
  imports: z.array(scannedImport),
  computed: z.array(z.object({ ...place, via: z.string() })),
  /** The cells of a notebook that do not parse. */
  problems: z.array(syntaxError).optional(),
  /** Without this, the census need not parse the file. */
  mayWrite: z.literal(true).optional(),
  /** These two are read only from a package's own file. */
  bindings: z.array(binding).optional(),
  all: z.array(z.string()).optional(),
});

/** Why a file has no scan. */
export const unreadable = z.union([z.object({ syntaxError }), z.object({ exhausted: z.string() })]);

export const locateAnswer = z.object({
  tables: z.array(z.array(z.tuple([z.string(), z.string().nullable()]))),
  standard: z.array(z.string()),
});

export type ModuleName = z.output<typeof moduleName>;
export type ScannedImport = z.output<typeof scannedImport>;
export type Binding = z.output<typeof binding>;
export type FileScan = z.output<typeof fileScan>;
export type Unreadable = z.output<typeof unreadable>;
export type LocateAnswer = z.output<typeof locateAnswer>;

const statement: z.ZodType<Statement> = z.object({
  start: z.number(),
  end: z.number(),
  blocks: z.lazy(() => z.array(z.array(statement))),
});

const outline: z.ZodType<Outline> = z.object({
  definitions: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(['class', 'function', 'variable']),
      line: z.number(),
      endLine: z.number(),
    }),
  ),
  statements: z.array(statement),
  shape: z.string(),
  hasMisplaced: z.boolean(),
});

export const outlineAnswer = z.union([outline, syntaxError]);

export const textAnswer = z.object({ text: z.string() });
