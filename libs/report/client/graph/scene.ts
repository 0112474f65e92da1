// Which boxes and arrows a folder's drawing has, and where they go.
import { remember } from '../../../model/collections.js';
import { count } from '../../../model/text.js';
import { isFinding, needsAttention, type Link } from '../edges/links.js';
import { entriesIn, foldInto, isFolder, sharedFolder, type Entry, type Tree } from './folding.js';
import { layOut, type Point } from './layout.js';

/** All the edges from one box to another. */
export interface Bundle {
  from: Entry;
  to: Entry;
  links: Link[];
}

/** The counts that a box can show, each with its sign and its words. */
export const BADGES = {
  findings: { sign: '✗', one: 'finding', many: 'findings' },
  drift: { sign: '±', one: 'changed edge', many: 'changed edges' },
  undrawn: { sign: '⋯', one: 'arrow that is not drawn', many: 'arrows that are not drawn' },
};

type Tally = Record<keyof typeof BADGES, number>;

export interface Badge {
  kind: string;
  text: string;
  words: string;
}

export interface Box extends Point {
  entry: Entry;
  width: number;
  height: number;
  text: string;
  /** It lies beside the folder that is open. */
  isOutside: boolean;
  badges: Badge[];
}

export interface Scene {
  width: number;
  height: number;
  boxes: Box[];
  arrows: (Bundle & { points: Point[] })[];
  /** How many arrows there would be with no limit. */
  bundles: number;
  /** The folder that the boxes' names start at. */
  base: string;
}

export interface Contents {
  tree: Tree;
  scope: Entry;
  links: readonly Link[];
  isKept: (entry: Entry) => boolean;
  /** How many findings on names each file has. */
  nameFindings: ReadonlyMap<string, number>;
}

// Layout time grows fast with edges, and nobody can read more.
const MOST_ARROWS = 70;
const LONGEST_NAME = 44;

function bundlesOf(
  links: readonly Link[],
  fold: (file: string) => Entry,
  shown: ReadonlySet<Entry>,
): Bundle[] {
  const bundles = new Map<string, Bundle>();
  for (const link of links) {
    const [from, to] = [fold(link.source), fold(link.target)];
    if (from !== to && (shown.has(from) || shown.has(to)))
      remember(bundles, `${from.path}\0${to.path}`, () => ({ from, to, links: [] })).links.push(
        link,
      );
  }
  const weight = (bundle: Bundle): number =>
    bundle.links.length + (bundle.links.some(needsAttention) ? links.length : 0);
  const weights = new Map([...bundles.values()].map((bundle) => [bundle, weight(bundle)]));
  return [...weights.keys()].sort((left, right) => weights.get(right)! - weights.get(left)!);
}

/** Each box that has arrows gets one, so that none looks unlinked. The heaviest take the rest. */
function chooseArrows(bundles: readonly Bundle[], shown: ReadonlySet<Entry>): Bundle[] {
  const bare = new Set(shown);
  const needed = bundles.filter(({ from, to }) =>
    [bare.delete(from), bare.delete(to)].includes(true),
  );
  return [...new Set([...needed, ...bundles])].slice(0, MOST_ARROWS);
}

const badgesOf = (tally: Tally): Badge[] =>
  Object.entries(BADGES).flatMap(([kind, { sign, one, many }]) => {
    const amount = tally[kind as keyof Tally];
    return amount > 0 ? { kind, text: sign + amount, words: count(amount, one, many) } : [];
  });

export function arrange({ tree, scope, links, isKept, nameFindings }: Contents): Scene {
  const shown = new Set(entriesIn(scope, isKept));
  const foldEntry = foldInto(scope, shown);
  const folded = new Map<string, Entry>();
  const fold = (file: string): Entry =>
    remember(folded, file, () => foldEntry(tree.entries.get(file)!));
  const bundles = bundlesOf(links, fold, shown);
  const arrows = chooseArrows(bundles, shown);
  const entries = new Set([...shown, ...arrows.flatMap(({ from, to }) => [from, to])]);

  const tallies = new Map<Entry, Tally>();
  const tallyOf = (entry: Entry): Tally =>
    remember(tallies, entry, () => ({ findings: 0, drift: 0, undrawn: 0 }));
  // With two relations, one missed pair of files is two links.
  for (const finding of new Set(links.filter(isFinding).map((link) => link.finding!)))
    tallyOf(fold(finding.source)).findings += 1;
  for (const [file, amount] of nameFindings) tallyOf(fold(file)).findings += amount;
  for (const { source, drift } of links) if (drift) tallyOf(fold(source)).drift += 1;
  for (const { from, to } of bundles.filter((one) => !arrows.includes(one)))
    for (const end of [from, to]) tallyOf(end).undrawn += 1;

  const base = sharedFolder([...shown]);
  const textOf = (entry: Entry): string => {
    const name = shown.has(entry) ? entry.path.slice(base.length) : entry.path;
    const short = name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
    return isFolder(entry) ? `${short} (${entry.files})` : short;
  };
  const ids = new Map([...entries].map((entry, index) => [entry, `n${index}`]));
  const layout = layOut(
    [...ids].map(([entry, id]) => {
      const { length } = [textOf(entry), ...badgesOf(tallyOf(entry)).map(({ text }) => text)].join(
        ' ',
      );
      return { id, width: length * 7.3 + 20 };
    }),
    arrows.map(({ from, to }) => [ids.get(from)!, ids.get(to)!]),
  );
  return {
    ...{ width: layout.width, height: layout.height, bundles: bundles.length, base },
    boxes: [...ids].map(([entry, id]) => ({
      ...layout.boxOf(id),
      badges: badgesOf(tallyOf(entry)),
      ...{ entry, text: textOf(entry), isOutside: !shown.has(entry) },
    })),
    arrows: arrows.map((one) => ({
      ...one,
      points: layout.pointsOf(ids.get(one.from)!, ids.get(one.to)!),
    })),
  };
}
