import { h, plural, pressable } from './dom.js';
import { entriesIn, foldInto, sharedFolder, type Entry } from './folding.js';
import { COMFORTABLE_WIDTH, layOut, type Point } from './layout.js';
import { needsAttention, type Link, type Mark } from './links.js';

interface Bundle {
  from: Entry;
  to: Entry;
  links: Link[];
}

export interface Scene {
  scope: Entry;
  leaves: ReadonlyMap<string, Entry>;
  links: readonly Link[];
  marks: readonly Mark[];
  open: (entry: Entry) => void;
  choose: (links: Link[]) => void;
}

// Layout time grows fast with edges, and nobody can read more.
const MOST_ARROWS = 70;

function bundlesOf({ scope, leaves, links }: Scene, shown: ReadonlySet<Entry>): Bundle[] {
  const fold = foldInto(scope, shown);
  const bundles = new Map<string, Bundle>();
  for (const link of links) {
    const [from, to] = [fold(leaves.get(link.source)!), fold(leaves.get(link.target)!)];
    if (from === to || !(shown.has(from) || shown.has(to))) continue;
    const key = `${from.path}\0${to.path}`;
    if (!bundles.has(key)) bundles.set(key, { from, to, links: [] });
    bundles.get(key)!.links.push(link);
  }
  const weight = (bundle: Bundle): number =>
    bundle.links.length + (bundle.links.some(needsAttention) ? links.length : 0);
  return [...bundles.values()]
    .map((bundle) => ({ bundle, weight: weight(bundle) }))
    .sort((left, right) => right.weight - left.weight)
    .map(({ bundle }) => bundle);
}

function curve(points: readonly Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2]!;
    return `Q${at(point)} ${at(index === points.length - 3 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return `M${at(points[0]!)}${bends.join('') || `L${at(points.at(-1)!)}`}`;
}

/** A line in the style of its marks, with their signs on it. */
export function stroke(
  marks: readonly Mark[],
  points: readonly Point[],
  extra = '',
): HTMLElement[] {
  const d = curve(points);
  const middle = points[points.length >> 1]!;
  const sign = [extra, ...marks.map((mark) => mark.sign)].filter(Boolean).join(' ');
  const line = [
    h('path', { d, class: 'reach' }),
    h('path', { d, class: 'line', 'marker-end': 'url(#tip)' }),
  ];
  return sign ? [...line, h('text', { x: middle.x, y: middle.y }, sign)] : line;
}

function drawBundle({ from, to, links }: Bundle, points: Point[], scene: Scene): HTMLElement {
  const present = new Set(links.flatMap((link) => link.marks));
  const all = scene.marks.filter((mark) => present.has(mark));
  // Of several provenances the line shows the strongest.
  const marks = all.filter((mark, index) => index === 0 || mark.sign);
  const label = `${from.path} to ${to.path}: ${links.length > 1 ? `${links.length} edges, ` : ''}${all.map(({ name }) => name).join(', ')}`;
  return pressable(
    { class: `edge ${marks.map(({ style }) => style).join(' ')}` },
    label,
    () => scene.choose(links),
    ...stroke(marks, points, links.length > 1 ? String(links.length) : ''),
  );
}

export function draw(scene: Scene): { picture: HTMLElement; note: string } {
  const { scope } = scene;
  const shown = new Set(entriesIn(scope));
  const all = bundlesOf(scene, shown);
  const bundles = all.slice(0, MOST_ARROWS);
  const entries = [...new Set([...shown, ...bundles.flatMap(({ from, to }) => [from, to])])];
  const base = sharedFolder([...shown]);
  const textOf = (entry: Entry): string => {
    const name = shown.has(entry) ? entry.path.slice(base.length) : entry.path;
    return (
      (name.length > 44 ? `…${name.slice(-43)}` : name) +
      (entry.children.length > 0 ? ` (${entry.files})` : '')
    );
  };

  const ids = new Map(entries.map((entry, index) => [entry, `n${index}`]));
  const layout = layOut(
    [...ids].map(([entry, id]) => ({ id, width: textOf(entry).length * 7.3 + 20 })),
    bundles.map(({ from, to }) => [ids.get(from)!, ids.get(to)!]),
  );

  const nodes = [...ids].map(([entry, id]) => {
    const { x, y, width, height } = layout.boxOf(id);
    const isFolder = entry.children.length > 0;
    const label = isFolder
      ? `Open ${entry.path}, ${plural(entry.files, 'file')}`
      : `Show the edges of ${entry.path}`;
    const box = h('rect', {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: isFolder ? 2 : 8,
    });
    const kind = `node${isFolder ? ' folder' : ''}${shown.has(entry) ? '' : ' outside'}`;
    return pressable(
      { class: kind },
      label,
      () => scene.open(entry),
      box,
      h('text', { x, y }, textOf(entry)),
    );
  });
  const edges = bundles.map((bundle) =>
    drawBundle(bundle, layout.pointsOf(ids.get(bundle.from)!, ids.get(bundle.to)!), scene),
  );
  const { width, height } = layout;
  const picture = h(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, width, role: 'group', 'aria-label': 'The graph' },
    ...edges,
    ...nodes,
  );
  // It shrinks to fit, but scrolls before the names get too small to read.
  picture.style.minWidth = `${width * 0.7}px`;
  picture.classList.toggle('wide', width > COMFORTABLE_WIDTH);
  const notes = [
    base.length > scope.path.length && `Names are from ${base}.`,
    all.length > bundles.length &&
      `The ${bundles.length} heaviest of ${all.length} arrows are drawn. Open a folder or search to see the others.`,
  ];
  return { picture, note: notes.filter(Boolean).join(' ') };
}
