// All that nx-fixture-oracle is told about recipes. docs/languages.md explains each part.
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  collectEdges,
  defineLanguage,
  excuseUnparsed,
  InputError,
  pathField,
  readSource,
  selectFiles,
  z,
} from 'nx-fixture-oracle/language';
import { flatten, parse } from './parser.js';

/** @import { Derivation, Diagnostic, Mention, Outline, Provenance, Sources, Statement, SyntaxProblem } from 'nx-fixture-oracle/language' */
/** @typedef {Sources<{ cookbooks: string[] }>} Recipes */

const COMPILER = 'Recipe 1.0';
const EXTENSIONS = ['.recipe'];

/** @type {Provenance[]} */
const PROVENANCES = [
  { name: 'use', relation: 'needs', when: 'load' },
  { name: 'step-use', relation: 'needs', when: 'later' },
  { name: 'see', relation: 'mentions', when: 'never' },
];

/**
 * The first cookbook with such a recipe wins. An excluded file still takes its name.
 * @param {Recipes} sources
 * @returns {(name: string) => string | undefined}
 */
function finderIn({ config, listing }) {
  const files = new Set(listing.files);
  return (name) =>
    config.cookbooks
      .flatMap((folder) =>
        [`${name}.recipe`, `${name}/main.recipe`].map((file) => posix.join(folder, file)),
      )
      .find((file) => files.has(file));
}

/**
 * @param {Recipes} sources
 * @returns {Derivation}
 */
function derive(sources) {
  const files = selectFiles(sources, EXTENSIONS);
  const nodes = new Set(files);
  const find = finderIn(sources);
  /** @type {SyntaxProblem[]} */
  const problems = [];
  /** @type {Diagnostic[]} */
  const diagnostics = [];

  const edges = files.flatMap((file) => {
    const parsed = parse(readSource(sources, file));
    if ('message' in parsed) {
      problems.push({ file, ...parsed });
      return [];
    }
    /** @type {Mention[]} */
    const mentions = [];
    for (const { kind, name, line, container } of flatten(parsed.statements)) {
      if (kind !== 'use' && kind !== 'see') continue;
      const target = find(name);
      const provenance = kind === 'use' && container ? 'step-use' : kind;
      if (!target)
        diagnostics.push({
          kind: 'unresolved-import',
          file,
          line,
          message: `No cookbook has "${name}".`,
        });
      else if (nodes.has(target)) mentions.push({ target, line, container, provenance });
    }
    return collectEdges(file, mentions, PROVENANCES);
  });

  /** @type {(source: string, target: string, trueTargets: readonly string[]) => boolean} */
  const indirect = (_, target, trueTargets) =>
    edges.some((edge) => edge.target === target && trueTargets.includes(edge.source));
  return {
    files,
    edges,
    diagnostics: [...diagnostics, ...excuseUnparsed(sources, problems, COMPILER)],
    insight: () => ({ moduleFile: find, kinship: { indirect } }),
  };
}

/**
 * @param {Recipes} sources
 * @param {string} file
 * @returns {Outline}
 */
function outline(sources, file) {
  const parsed = parse(readSource(sources, file));
  if ('message' in parsed) throw new InputError(`${file}:${parsed.line}: ${parsed.message}`);
  /** @type {(line: import('./parser.js').Line) => Statement} */
  const toStatement = ({ start, end, body }) => ({
    start,
    end,
    blocks: body.length > 0 ? [body.map(toStatement)] : [],
  });
  const all = flatten(parsed.statements);
  return {
    definitions: all
      .filter(({ kind }) => kind === 'step')
      .map(({ name, container, line, endLine }) => ({
        name: container ? `${container}.${name}` : name,
        kind: 'function',
        line,
        endLine,
      })),
    statements: parsed.statements.map(toStatement),
    shape: all.map(({ kind }) => kind).join(' '),
    hasMisplaced: false,
  };
}

export default defineLanguage({
  apiVersion: 1,
  name: 'recipe',
  settings: z.object({
    cookbooks: z
      .array(pathField)
      .min(1)
      .default(['.'])
      .describe('The folders to search, in order.'),
  }),
  files: {
    extensions: EXTENSIONS,
    folderModules: ['main.recipe'],
    skipped: { folders: ['printed'] },
  },
  provenances: PROVENANCES,
  tolerances: ['indirect'],
  placeholders: ['cookbooks', 'recipeGrep'],
  presets: {
    'recipe-grep': {
      command: ['node', '{recipeGrep}', '{cookbooks}'],
      format: 'map',
      portable: true,
    },
  },
  open: () => ({
    identify: () => COMPILER,
    derive,
    outline,
    toolValues: ({ config }) => ({
      values: {
        cookbooks: config.cookbooks,
        recipeGrep: [fileURLToPath(new URL('grep.js', import.meta.url))],
      },
    }),
  }),
  shrinking: {
    controls: ({ config }, _folder, mark) =>
      config.cookbooks.map((folder) => ({
        importer: {
          file: posix.join(folder, `control-user${mark}.recipe`),
          text: `use control-used${mark}`,
        },
        imported: { file: posix.join(folder, `control-used${mark}.recipe`), text: 'Serve.' },
      })),
  },
});
