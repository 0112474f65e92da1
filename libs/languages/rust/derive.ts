// Joins what rustc and rust-analyzer say of a fixture.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import {
  globOf,
  joinFacts,
  PROVENANCES,
  withUnseen,
  type Causes,
  type NamedFacts,
} from '../../language/bridge/index.js';
import { selectedBy, type Derivation } from '../../language/index.js';
import { compareText, groupBy, uniqueBy } from '../../model/index.js';
import type { Analysis } from './analysis.js';
import { Definitions } from './definitions.js';
import { factsOf, type Cause } from './facts.js';
import type { RustError } from './rustc.js';
import type { RustSources } from './settings.js';
import type { Source } from './syntax.js';

export interface Reading {
  /** One for each node that is a source. */
  analyses: readonly Analysis[];
  /** The files that rustc has read. */
  compiled: ReadonlySet<string>;
  errors: readonly RustError[];
  syntaxErrors: readonly RustError[];
  compiler: string;
  wantsNames: boolean;
}

const OTHER_OPTIONS = 'To read it, change "features", "cfg" or "target" in oracle.config.json.';

const CAUSES: Causes<Cause> = {
  missing: [
    'unresolved-name',
    'is not bound, and the fixture has such a name. If a crate is missing, copy it into the fixture and depend on it by its path.',
  ],
  dead: ['dead-branch', `is named in code that is off. ${OTHER_OPTIONS}`],
  macro: [
    'unexpanded-macro',
    'is in a macro, where its meaning is not known. Add any edge to "manualEdges", and the name to "allowUnread".',
  ],
};

function spotOfUnlinked(isCompiled: boolean): NonNullable<NamedFacts<Cause>['blindSpots']> {
  const message = isCompiled
    ? `rustc reads this file, but it is no module, as when its own #![cfg] turns it off. ${OTHER_OPTIONS}`
    : `No crate has this file as a module. ${OTHER_OPTIONS} If it is the root of a crate, add it to "crateRoots".`;
  return [{ kind: 'build-constraint', line: 1, message }];
}

/** A `mod` that leads to no file could mean any that has its name, or that a `#[path]` names. */
function spotsOfModules(
  { source, names }: Analysis,
  unlinked: readonly string[],
): NonNullable<NamedFacts<Cause>['blindSpots']> {
  return names.flatMap(({ start, text, places, isOff, setting }) => {
    const isDeclared = setting !== 'code' && source.text.raw.endsWith('mod ', start);
    if (!isDeclared || places.length > 0) return [];
    const head = source.text.slice(Math.max(0, start - 300), start).replace(/[^]*[;}]/, '');
    const written = [...head.matchAll(/path\s*=\s*"([^"]+)"/g)].map(([, path]) =>
      posix.basename(path!),
    );
    const endings = [`${text}.rs`, `${text}/mod.rs`, ...written];
    const targets = unlinked
      .filter((file) => endings.some((ending) => `/${file}`.endsWith(`/${ending}`)))
      .map(globOf);
    const line = source.text.lineAt(start);
    if (isOff)
      return targets.length > 0
        ? [
            {
              kind: 'dead-branch',
              line,
              name: text,
              message: `The module "${text}" is off. ${OTHER_OPTIONS}`,
              targets,
            },
          ]
        : [];
    const message = `The module "${text}" leads to no file. If a build or a missing macro makes it, add it to "allowUnread".`;
    return [{ kind: 'unresolved-import', line, name: text, message, targets }];
  });
}

/** rustc has not been given the fixture's other crates, so rust-analyzer must lack the name too. */
function notesOf(
  errors: readonly RustError[],
  { names }: Analysis,
): NonNullable<NamedFacts<Cause>['diagnostics']> {
  const unbound = new Set(
    names.flatMap(({ type, text, isOff }) =>
      type === 'unresolvedReference' && !isOff ? text : [],
    ),
  );
  const missing = errors.flatMap(({ code = '', line, message }) => {
    if (code === 'E0583')
      return { line, message: `The module "${/`(.+?)`/.exec(message)?.[1]}" has no file.` };
    const name =
      /^E04(32|33|63)$/.test(code) &&
      /(?:unlinked crate|undeclared crate or module|crate for) `(\w+)`/.exec(message)?.[1];
    const note = `The crate "${name}" is not in the fixture, or this one does not depend on it.`;
    return name && unbound.has(name) ? { line, message: note } : [];
  });
  return uniqueBy(
    missing.sort((left, right) => left.line - right.line),
    ({ message }) => message,
  ).map((one) => ({ kind: 'missing-dependency', ...one }));
}

function offsetOf(source: Source, { line, column }: RustError): number {
  const start = source.offsetAt(line - 1, 0);
  const text = source.text.slice(start, source.offsetAt(line, 0));
  return start + Buffer.byteLength([...text].slice(0, column - 1).join(''));
}

export function toDerivation(sources: RustSources, reading: Reading): Derivation {
  const { analyses, compiled, compiler, wantsNames } = reading;
  const isSelected = selectedBy(sources);
  const listed = new Set(sources.listing.files);
  const definitions = new Definitions(analyses.filter(({ isLinked }) => isLinked));
  const unlinked = analyses.flatMap(({ source, isLinked }) => (isLinked ? [] : source.name));
  const errorsIn = groupBy(reading.errors, ({ file }) => file);
  const said = analyses.map((analysis): NamedFacts<Cause> => {
    const { source, isLinked } = analysis;
    const file = source.name;
    const problem = reading.syntaxErrors.find((one) => one.file === file);
    if (problem) return { file, problems: [[problem.line, problem.message]] };
    if (!isUtf8(source.plain)) return { file, problems: [[1, 'it is not UTF-8']] };
    if (!isLinked) return { file, blindSpots: spotOfUnlinked(compiled.has(file)) };
    const facts = factsOf(analysis, definitions, listed);
    const errors = errorsIn.get(file) ?? [];
    return {
      ...facts,
      blindSpots: spotsOfModules(analysis, unlinked),
      diagnostics: notesOf(errors, analysis),
      errors: uniqueBy(errors, (one) => JSON.stringify(one)).map((one) => [
        offsetOf(source, one),
        one.message,
      ]),
    };
  });
  const included = said
    .flatMap(({ mentions = [] }) => mentions.map(([target]) => target))
    .filter(isSelected);
  const joined = joinFacts(sources, withUnseen(said, CAUSES), {
    nodes: [...new Set([...said.map(({ file }) => file), ...included])].sort(compareText),
    provenances: PROVENANCES,
    compiler,
    wantsNames,
    moduleName: String,
    basis: 'rust-analyzer',
  });
  return { ...joined, warnings: [], insight: () => ({}) };
}
