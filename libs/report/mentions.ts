// The lines of a file that spell another file's name, and what the compiler takes each for.
import { isResolved, OracleError, REASONS, type Pair } from '../model/index.js';
import type { Truth } from '../score/index.js';
import type { SiteData } from './client/data.js';
import { excerptOf, mentionsOf, statementAt, type Mention } from './excerpts.js';
import type { Reading } from './reading.js';

export const MOST_SUSPECTS = 3;
const MOST_WEIGHED = 50;

export interface Cause {
  why: string;
  suspects: SiteData[];
}

interface Suspect extends Mention {
  why: string;
  /** The lower, the likelier it is that a tool took it for an import. */
  rank: number;
}

/** Without references the cause is told less exactly, which is no reason to fail a report. */
async function truthIfAny(reading: Reading): Promise<Truth | undefined> {
  try {
    return reading.subject.language.hasReferences ? await reading.truth() : undefined;
  } catch (error) {
    if (error instanceof OracleError) return undefined;
    throw error;
  }
}

function weighName(truth: Truth, file: string, mention: Mention, name: string): Suspect {
  const line = mention.index + 1;
  const at = { file, line, column: truth.texts.toColumn(file, line, mention.end - 1, 'utf-16') };
  const [use] = truth.usesAt(at);
  const rank = use?.role === 'import' ? 0 : 3;
  const says = (words: string, own = rank): Suspect => ({
    ...mention,
    why: `"${name}" on line ${line} ${words}.`,
    rank: own,
  });
  if (!use) {
    const own = truth.definitionsAt(at).find(({ spelling }) => spelling === name);
    if (own) return says(`defines a ${own.kind}, and imports nothing`, 4);
    const isQuoted = /["'`]/.test(truth.texts.lineAt(file, line)[mention.end] ?? '');
    return says('is only text, as in a string or a comment, and imports nothing', isQuoted ? 1 : 2);
  }
  const { answer } = use;
  if ('reason' in answer) return says(`has no meaning that is known: ${REASONS[answer.reason]}`);
  if (!isResolved(answer))
    return says('comes from outside the fixture, such as the standard library or a package');
  const { kind, file: home, spelling, name: own } = answer.targets[0]!;
  return says(`means ${spelling ? `the ${kind} ${own} in ${home}` : home}`);
}

/** `undefined` if no line spells the target's name. */
export async function explainByMention(
  reading: Reading,
  { source, target }: Pair,
): Promise<Cause | undefined> {
  const lines = await reading.linesOf(source);
  const byLine = new Map<number, Mention>();
  for (const spelling of reading.spellingsOf(target))
    for (const one of mentionsOf(spelling, lines))
      if (!byLine.has(one.index)) byLine.set(one.index, one);
  if (byLine.size === 0) return undefined;

  const truth = await truthIfAny(reading);
  const suspects = [...byLine.values()]
    .slice(0, MOST_WEIGHED)
    .map((mention): Suspect => {
      const { index, start, end } = mention;
      const name = lines[index]!.slice(start, end);
      if (truth?.names.has(source)) return weighName(truth, source, mention, name);
      const why = `Line ${index + 1} has the text "${name}", but no import there leads to ${target}.`;
      return { ...mention, why, rank: 0 };
    })
    .sort((left, right) => left.rank - right.rank)
    .filter(({ rank }, at, [best]) => at < MOST_SUSPECTS && rank === best!.rank);
  return {
    why: suspects.map(({ why }) => why).join(' '),
    suspects: suspects.map(({ index, start, end, rank }) => ({
      line: index + 1,
      excerpt: excerptOf(truth && rank === 0 ? statementAt(lines, index + 1) : [lines[index]!], {
        index: 0,
        start,
        end,
      }),
    })),
  };
}
