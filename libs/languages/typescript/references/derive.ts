// Every name of a fixture, each answered by the checker of its file's own project.
import {
  indexNames,
  InputError,
  messageOf,
  type Diagnostic,
  type NameIndex,
} from '../../../model/index.js';
import { readText } from '../compiler.js';
import { isAsset } from '../extensions.js';
import type { Module } from '../modules.js';
import { resolveFromTheEnd, withoutSuggestions } from '../re-exports.js';
import type { Plan } from '../shared-programs.js';
import { Answers } from './answers.js';
import { Definitions } from './definitions.js';
import type { Fixture } from './fixture.js';
import { planPrograms, withChecker } from './programs.js';
import { readNames, type Reading } from './read.js';
import { Trees } from './trees.js';

const MARKUP = 'Only the names in its scripts are read, and not those in its markup.';
const INEXACT = 'Its names are not read, since its compiler gives no exact place for its scripts.';
const OVERFLOW =
  'The checker ran out of stack, so its names are unknown. Split the long expression or chain, or annotate a type in it.';

/** A checker is of no use once it has failed, and each new one takes time. */
const MOST_CHECKERS = 10;

function toDiagnostic(file: string, cause: unknown): Diagnostic {
  if (cause instanceof RangeError) return { kind: 'too-deep', file, line: 1, message: OVERFLOW };
  const message = `The checker fails on it (${messageOf(cause)}), so its names are unknown.`;
  return { kind: 'names-unread', file, line: 1, message };
}

/** Reads the plan's files, and gives a diagnostic for each on which the checker failed. */
function readPlan(plan: Plan, reading: Reading): Diagnostic[] {
  const { trees, definitions } = reading;
  const waiting = plan.own.filter((file) => definitions.namesIn(file)).reverse();
  const failed: Diagnostic[] = [];
  while (waiting.length > 0 && failed.length < MOST_CHECKERS) {
    try {
      withChecker(plan, trees, (checker, sources, clashing) => {
        const answers = new Answers(checker, definitions, trees, clashing);
        for (; waiting.length > 0; waiting.pop()) {
          const file = waiting.at(-1)!;
          const source = sources.get(file)!;
          definitions.namesIn(file)!.uses = withoutSuggestions(checker, source, () => {
            resolveFromTheEnd(checker, source);
            return readNames(source, reading, answers);
          });
        }
      });
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      failed.push(toDiagnostic(waiting.pop()!, cause));
    }
  }
  return [...failed, ...waiting.map((file) => ({ ...failed.at(-1)!, file }))];
}

/** A component's own text, if its scripts stand where the compiler is shown them. */
function textAround({ file, source }: Module, { sources }: Fixture): string | undefined {
  const text = readText(sources, file).replace(/\r\n?/g, '\n');
  const words = [...source.text.matchAll(/[^\s;]+/g)];
  return words.every((word) => text.startsWith(word[0], word.index)) ? text : undefined;
}

export function deriveReferences(fixture: Fixture): NameIndex {
  const trees = new Trees(fixture);
  const definitions = new Definitions(trees);
  const reading = { fixture, trees, definitions };
  const diagnostics: Diagnostic[] = [];

  for (const file of fixture.files)
    if (file.endsWith('.json') || isAsset(file)) definitions.add(file);
  for (const module of fixture.parsed) {
    const { file, component } = module;
    const text = component && textAround(module, fixture);
    const isExact = !component || text !== undefined;
    if (isExact) definitions.add(file, text);
    if (component)
      diagnostics.push({
        kind: 'names-unread',
        file,
        line: 1,
        message: isExact ? MARKUP : INEXACT,
      });
  }

  const failures = planPrograms(fixture, trees).flatMap((plan) => readPlan(plan, reading));
  const failed = new Map(failures.map(({ file, kind }) => [file, kind]));
  for (const { file, source, isUnbound } of fixture.parsed) {
    const names = definitions.namesIn(file);
    const reason = failed.get(file) === 'names-unread' ? 'dynamic' : 'too-deep';
    if (names && (isUnbound || failed.has(file)))
      names.uses = readNames(source, reading, { reason });
  }
  return indexNames(definitions.all(), [...diagnostics, ...failures]);
}
