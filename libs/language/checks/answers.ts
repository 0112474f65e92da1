// What a language may answer. A gate that trusted a malformed answer could pass on it.
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import {
  blindSpotSchema,
  closedObject,
  collectEdges,
  compareRecords,
  compareText,
  diagnosticSchema,
  EDGES,
  groupBy,
  LINKS,
  pathField,
  siteSchema,
  whenOf,
} from '../../model/index.js';
import {
  LanguageError,
  measureSource,
  selectedBy,
  type Derivation,
  type Language,
  type Outline,
  type Sources,
  type Statement,
} from '../index.js';
import { checkValue, functionField } from './definition.js';

const line = z.int().min(1);

const derivationSchema = z.object({
  files: z.array(z.string()),
  edges: z.array(
    z.object({
      source: z.string(),
      target: z.string(),
      relation: z.string(),
      provenance: z.string(),
      sites: z.array(siteSchema.omit({ observed: true })).min(1),
    }),
  ),
  blindSpots: z.array(blindSpotSchema).default([]),
  diagnostics: z.array(diagnosticSchema).default([]),
  compileErrors: z
    .array(z.object({ file: z.string(), offset: z.int().min(0), message: z.string() }))
    .optional(),
  warnings: z.array(z.string()).default([]),
  insight: functionField.optional(),
});

const NO_IDENTITY = "it must return the toolchain's name and version.";
export const identitySchema = z.string(NO_IDENTITY).regex(/\S/, NO_IDENTITY);

export const explanationSchema = z.object({
  version: z.string(),
  path: z.string().optional(),
  reason: z.string(),
});

export const inputsSchema = closedObject({
  choice: z.unknown().optional(),
  choiceFiles: z.array(z.string().refine(isAbsolute, 'must be an absolute path.')).optional(),
  namedFiles: z.array(z.string()).optional(),
  packages: z.array(z.string()).optional(),
  configs: z.map(z.string().refine(isAbsolute, 'must be an absolute path.'), z.string()).optional(),
});

export const toolValuesSchema = closedObject({
  values: z.record(z.string(), z.array(z.string())),
  files: z.record(pathField, z.string()).optional(),
});

const statementSchema: z.ZodType<Statement> = z
  .object({
    start: z.int().min(0),
    end: z.int(),
    blocks: z.lazy(() => z.array(z.array(statementSchema).min(1))),
    standIn: z.string().optional(),
  })
  .refine(
    ({ start, end, blocks }) =>
      start < end && blocks.flat().every((one) => start <= one.start && one.end <= end),
    'a statement must not be empty, and must hold the statements of its blocks.',
  );

export const outlineSchema: z.ZodType<Outline> = z.object({
  definitions: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(['class', 'function', 'variable']),
      line,
      endLine: line,
    }),
  ),
  statements: z.array(statementSchema),
  shape: z.string(),
  hasMisplaced: z.boolean(),
});

/** The shrinker cuts at these offsets. */
export function problemInOutline(
  sources: Sources,
  file: string,
  { statements }: Outline,
): string | undefined {
  const fits = (block: readonly Statement[], size: number): boolean =>
    block.every(
      ({ start, end, blocks }, index) =>
        start >= (block[index - 1]?.end ?? 0) &&
        end <= size &&
        blocks.every((inner) => fits(inner, end)),
    );
  if (fits(statements, measureSource(sources, file))) return undefined;
  return `outline() gives ${file} statements that overlap, or that go past its last byte.`;
}

function problemIn(
  { provenances }: Pick<Language, 'provenances'>,
  sources: Sources,
  { files, edges, compileErrors }: Pick<Derivation, 'files' | 'edges' | 'compileErrors'>,
): string | undefined {
  const listed = new Set(sources.listing.files.filter(selectedBy(sources)));
  const stray = files.find((file) => !listed.has(file));
  if (stray !== undefined)
    return `"files" has ${stray}, which is not in the listing, or which "include" and "exclude" leave out`;
  const nodes = new Set(files);
  const misfiled = compileErrors?.find(({ file }) => !nodes.has(file));
  if (misfiled) return `"compileErrors" has ${misfiled.file}, which is not in "files"`;
  for (const edge of edges) {
    const name = `the edge ${EDGES.describe(edge)}`;
    if (edge.source === edge.target) return `${name} leads from a file to itself`;
    if (!nodes.has(edge.source) || !nodes.has(edge.target))
      return `${name} has an end that is not in "files"`;
    const odd = edge.sites.find((site) => !whenOf(provenances, site));
    if (odd) return `${name} has the provenance "${odd.provenance}", which is not declared`;
    const strongest = provenances.find((one) =>
      edge.sites.some((site) => site.provenance === one.name),
    )!;
    if (edge.provenance !== strongest.name || edge.relation !== strongest.relation)
      return `${name} must have the provenance "${strongest.name}" and the relation "${strongest.relation}", as its sites do`;
  }
  const twins = [...groupBy(edges, LINKS.key).values()].find(({ length }) => length > 1);
  return (
    twins && `the edge ${EDGES.describe(twins[0]!)} is there twice. Join the two with collectEdges`
  );
}

/** Checks a derivation, and puts it in the one order that gives the same bytes on every run. */
export function checkDerivation(
  language: Pick<Language, 'provenances'>,
  sources: Sources,
  value: unknown,
  label: string,
): Omit<Derivation, 'insight'> {
  const { files, edges, ...notes } = checkValue(derivationSchema, value, label);
  const problem = problemIn(language, sources, { files, edges, ...notes });
  if (problem) throw new LanguageError(`${label}: ${problem}.`);
  return {
    files: [...new Set(files)].sort(compareText),
    edges: edges
      .flatMap(({ source, target, sites }) =>
        collectEdges(
          source,
          sites.map((site) => ({ ...site, target })),
          language.provenances,
        ),
      )
      .sort(compareRecords),
    ...notes,
  };
}
