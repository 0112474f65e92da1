// Which names a tool is asked about, and which of them each of its answers is for.
import {
  compileGlobs,
  isResolved,
  remember,
  type FileNames,
  type NameIndex,
  type Position,
  type Use,
} from '../../model/index.js';
import type { Oracle, Subject } from '../../oracle/index.js';
import type { Tool } from '../tools.js';
import type { Asking, Place, Question, Said } from './answers.js';
import { chooseSample } from './sample.js';
import { SourceTexts } from './texts.js';
import { countBefore, itemsBetween, Truth, widthOf } from './truth.js';

export async function openTruth(
  oracle: Oracle,
  subject: Subject,
  index: NameIndex,
): Promise<Truth> {
  const files = index.files.map(({ file }) => file);
  return new Truth(index, await SourceTexts.read(oracle, subject, files), subject.language.naming!);
}

export interface Exam extends Asking {
  truth: Truth;
  /** The files that the tool claims. */
  files: readonly FileNames[];
  /** If only some of their names are compared. */
  chosen?: ReadonlySet<Use>;
  sample?: { asked: number; of: number };
}

export type Extra = Question & Position;

/** A sample holds `always`, and `extra` are asked beside it. With `only`, no other name is asked. */
export function planExam(
  { claims, sample: size }: Tool,
  truth: Truth,
  { extra = [], always, only }: { extra?: readonly Extra[]; always?: Use; only?: Use } = {},
): Exam {
  const isClaimed = claims ? compileGlobs(claims) : () => true;
  const files = [...truth.names.values()].filter(({ file }) => isClaimed(file));
  let of = 0;
  for (const { uses } of files) for (const { answer } of uses) of += Number(!('reason' in answer));
  const isSampled = size !== undefined && size < of && !only;
  const chosen = only ? new Set([only]) : isSampled ? chooseSample(files, size, always) : undefined;
  const ask = (): Map<string, Question[]> => {
    const questions = new Map<string, Question[]>();
    for (const { file, uses } of files) {
      const own = uses
        .filter((use) => chosen?.has(use) ?? true)
        .map(({ line, column, name, answer }) => ({
          ...{ line, column, name },
          isExpected: isResolved(answer),
        }));
      if (own.length > 0) questions.set(file, own);
    }
    for (const one of extra.filter(({ file }) => isClaimed(file))) {
      const own = remember(questions, one.file, () => []);
      if (!own.some(({ line, column }) => line === one.line && column === one.column))
        own.push(one);
    }
    return questions;
  };
  let questions: Map<string, Question[]> | undefined;
  return {
    truth,
    names: truth.names,
    texts: truth.texts,
    files,
    chosen,
    sample: isSampled ? { asked: size, of } : undefined,
    // An indexer is asked nothing, and a big corpus has millions.
    get questions() {
      return (questions ??= ask());
    },
  };
}

export interface Placed {
  places: Map<Use, readonly Place[]>;
  /** The first parts of dotted names that the tool takes for one name. */
  covered: Set<Use>;
  /** Answers for what the oracle takes for no name, such as `this` or a word in a comment. */
  stray: Said[];
}

/** A module's name may be given with its quotes or its dots, and a dotted one as a whole. */
function usesFor(truth: Truth, { file, uses }: FileNames, { line, column, end }: Said): Use[] {
  const at = countBefore(uses, { line, column: column + 1 });
  const [last, next] = [uses[at - 1], uses[at]];
  const isWithin = last?.line === line && column < last.column + Math.max(1, widthOf(last.name));
  const isNear =
    !isWithin &&
    next?.line === line &&
    /^["'`.]+$/.test(truth.texts.slice(file, line, column, next.column));
  const first = isWithin ? last : isNear ? next : undefined;
  if (first?.role !== 'import' || end === undefined) return first ? [first] : [];
  return itemsBetween(uses, first, { line, column: Math.max(end, first.column + 1) });
}

export function placeAnswers(truth: Truth, names: FileNames, answers: readonly Said[]): Placed {
  const placed: Placed = { places: new Map(), covered: new Set(), stray: [] };
  for (const said of answers) {
    const uses = usesFor(truth, names, said);
    const use = uses.pop();
    for (const part of uses) placed.covered.add(part);
    if (!use) placed.stray.push(said);
    else placed.places.set(use, placed.places.get(use)?.concat(said.places) ?? said.places);
  }
  return placed;
}
