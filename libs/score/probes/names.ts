// What a probe asks of a tool that gives references: whether a name means one definition.
import { shortNameOf } from '../../language/index.js';
import {
  describePosition,
  isResolved,
  type Definition,
  type DefinitionKind,
  type Position,
  type Use,
} from '../../model/index.js';
import type { Subject } from '../../oracle/index.js';
import type { Probe } from '../formats/index.js';
import type { Extra } from '../references/exam.js';
import { itemsBetween, widthOf, type Truth } from '../references/truth.js';
import { isNamed, type ProbeBinder } from './edges.js';

/** One place where a probe's text stands. */
export interface Stretch {
  from: Position;
  to: Position;
}

export interface NameProbe {
  definitions: Definition[];
  /** Whether they are one thing, as the overloads of a function are. */
  isOne: boolean;
  stretches: Stretch[];
  /** The names that must mean it. A probe that forbids has none. */
  sites: Use[];
  questions: Extra[];
}

/** With `isMute` the probe is not wrong, but no name in its text could pass or fail it. */
export interface Unbound {
  problem: string;
  isMute?: boolean;
}

export const PROBE_KINDS: Record<DefinitionKind, Probe['kind']> = {
  module: 'module',
  class: 'class',
  type: 'class',
  function: 'function',
  method: 'function',
  field: 'variable',
  variable: 'variable',
  parameter: 'variable',
};

export interface NameContext {
  subject: Subject;
  truth: Truth;
  binder: ProbeBinder;
}

/** A whole name goes before the end of one, and what a module or class holds before a local. */
async function definitionsOf(probe: Probe, { truth, binder }: NameContext): Promise<Definition[]> {
  const { name, kind } = probe;
  const all = [...truth.names.values()].flatMap(({ definitions }) =>
    definitions.filter(({ spelling }) => name.includes(spelling)),
  );
  const byId = all.filter((one) => one.id === name && PROBE_KINDS[one.kind] === kind);
  if (byId.length > 0) return byId;
  const files = await binder.definitionFiles(probe);
  if (kind === 'module') return all.filter(({ id }) => files.includes(id));
  // To the outline, a variable that holds a function is a function.
  const ofKind = all.filter(
    (one) =>
      one.spelling !== '' &&
      (PROBE_KINDS[one.kind] === kind ||
        (PROBE_KINDS[one.kind] === 'variable' && files.includes(one.file))),
  );
  const whole: Definition[] = [];
  for (const one of ofKind)
    if (one.name === name || (await binder.isQualified(probe, one.name, one.file))) whole.push(one);
  const found = whole.length > 0 ? whole : ofKind.filter((one) => isNamed(one.name, name));
  return found.every(({ isLocal }) => isLocal) ? found : found.filter(({ isLocal }) => !isLocal);
}

async function stretchesOf(
  { path, container, find }: Probe,
  { truth, binder }: NameContext,
): Promise<Stretch[]> {
  const text = truth.texts.linesOf(path).join('\n');
  const sought = find.replace(/\r\n?/g, '\n');
  const positionOf = (offset: number): Position => {
    const lines = text.slice(0, offset).split('\n');
    return { file: path, line: lines.length, column: widthOf(lines.at(-1)!) + 1 };
  };
  const all: Stretch[] = [];
  for (let at = text.indexOf(sought); at !== -1; at = text.indexOf(sought, at + 1))
    all.push({ from: positionOf(at), to: positionOf(at + sought.length) });
  if (container === undefined) return all;
  const scopes = await binder.containersIn(path, container);
  return all.filter(({ from, to }) =>
    scopes.some(({ line, endLine }) => line <= from.line && to.line <= endLine),
  );
}

/** The words of a stretch that are no names, such as those in a string or a comment. */
function otherWordsIn(truth: Truth, { from, to }: Stretch): Extra[] {
  const { file } = from;
  const words = Array.from({ length: to.line - from.line + 1 }, (_, index) => {
    const line = from.line + index;
    const text = truth.texts.lineAt(file, line);
    return Array.from(text.matchAll(/[\p{ID_Continue}$]+/gu), ({ 0: name, index: at }) => ({
      ...{ file, line, name },
      column: widthOf(text.slice(0, at)) + 1,
    }));
  });
  return itemsBetween(words.flat(), from, to).filter(
    (word) =>
      truth.usesAt(word).length === 0 &&
      !truth
        .definitionsAt(word)
        .some(
          ({ line, column, spelling }) => spelling && line === word.line && column === word.column,
        ),
  );
}

export async function bindToNames(
  probe: Probe,
  context: NameContext,
): Promise<NameProbe | Unbound> {
  const { name, kind, path: file, find } = probe;
  const { truth, subject } = context;
  const definitions = await definitionsOf(probe, context);
  const { uses: all } = truth.names.get(file) ?? {};
  if (definitions.length === 0)
    return { problem: `the fixture has no ${kind} "${name}".`, isMute: true };
  if (!all) return { problem: `the names of ${file} are not read.`, isMute: true };
  const stretches = await stretchesOf(probe, context);
  const uses = stretches.flatMap(({ from, to }) => itemsBetween(all, from, to));
  const spellings = definitions.map(
    (one) => one.spelling || shortNameOf(subject.language.files, one.file),
  );
  const isSpelled = (one: { name: string }): boolean => spellings.includes(one.name);
  const meant = uses.filter(
    ({ answer }) => isResolved(answer) && answer.targets.some((one) => definitions.includes(one)),
  );
  const at = (use: Use): string => `${use.name} at ${describePosition({ file, ...use })}`;
  const toProbe = (sites: Use[], asked: Extra[]): NameProbe | Unbound =>
    asked.length === 0
      ? { problem: `no name in ${JSON.stringify(find)} could mean it.`, isMute: true }
      : {
          ...{ definitions, stretches, sites, questions: asked },
          isOne: new Set(definitions.map((one) => `${one.file}#${one.name}`)).size === 1,
        };
  const toQuestion = (use: Use): Extra => ({
    ...{ file, line: use.line, column: use.column, name: use.name },
    isExpected: isResolved(use.answer),
  });

  if (probe.forbid_resolved) {
    if (meant[0])
      return { problem: `it contradicts the oracle, by which ${at(meant[0])} means it.` };
    const words = stretches.flatMap((one) => otherWordsIn(truth, one));
    const asked = [...uses.map(toQuestion), ...words.filter(isSpelled)];
    return toProbe([], asked.length > 0 ? asked : words);
  }
  const spelled = uses.filter(isSpelled);
  const unknown = spelled.filter(({ answer }) => 'reason' in answer);
  const sites = [meant.filter(isSpelled), meant, unknown].find(({ length }) => length > 0) ?? [];
  if (sites.length === 0 && spelled[0])
    return {
      problem: `it contradicts the oracle, by which ${at(spelled[0])} means something else.`,
    };
  return toProbe(sites, sites.map(toQuestion));
}
