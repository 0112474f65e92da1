import type { JSX } from 'preact';
import { count } from '../../../model/text.js';
import { NO_CHOICE, type Address } from '../address.js';
import type { Mark } from '../edges/links.js';
import { useScreen } from '../screen.js';
import { isFolder } from './folding.js';
import type { Point } from './layout.js';
import { BADGES, type Box, type Scene } from './scene.js';

function curve(points: readonly Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2]!;
    const halfway = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${at(point)} ${at(index === points.length - 3 ? next : halfway)}`;
  });
  return `M${at(points[0]!)}${bends.join('') || `L${at(points.at(-1)!)}`}`;
}

/** A line with signs on it. */
function Stroke({ points, signs }: { points: readonly Point[]; signs: string[] }): JSX.Element {
  const sign = signs.filter(Boolean).join(' ');
  const { x, y } = points[points.length >> 1]!;
  return (
    <>
      <path d={curve(points)} class="reach" />
      <path d={curve(points)} class="line" marker-end="url(#tip)" />
      {sign && (
        <text x={x} y={y}>
          {sign}
        </text>
      )}
    </>
  );
}

function Arrow(props: { arrow: Scene['arrows'][number]; marks: readonly Mark[] }): JSX.Element {
  const { from, to, links, points } = props.arrow;
  const screen = useScreen();
  const present = new Set(links.flatMap((link) => link.marks));
  const all = props.marks.filter((mark) => present.has(mark));
  // Of several provenances the line shows the strongest.
  const marks = all.filter((mark, index) => index === 0 || mark.sign);
  const amount = links.length > 1 ? [count(links.length, 'edge')] : [];
  const label = `${from.path} to ${to.path}: ${[...amount, ...all.map(({ name }) => name)].join(', ')}`;
  const choice: Address =
    isFolder(from) || isFolder(to)
      ? { from: from.path, to: to.path }
      : { source: from.path, target: to.path };
  const isChosen = Object.entries(choice).every(
    ([key, path]) => screen.address[key as keyof Address] === path,
  );
  return (
    <a
      class={`edge ${marks.map(({ style }) => style).join(' ')}`}
      href={screen.to({ ...NO_CHOICE, ...choice })}
      aria-current={isChosen || undefined}
    >
      <title>{label}</title>
      <Stroke
        points={points}
        signs={[links.length > 1 ? `${links.length}` : '', ...marks.map(({ sign }) => sign)]}
      />
    </a>
  );
}

function Node({ box }: { box: Box }): JSX.Element {
  const { entry, x, y, width, height, text, badges, isOutside } = box;
  const { address, to } = useScreen();
  const opens = isFolder(entry);
  const action = opens
    ? `Open ${entry.path}, ${count(entry.files, 'file')}`
    : `Show the edges of ${entry.path}`;
  const label = [action, ...badges.map(({ words }) => words)].join(', ');
  const change = opens ? { folder: entry.path, page: undefined } : { file: entry.path };
  return (
    <a
      class={`node ${opens ? 'folder' : ''} ${isOutside ? 'outside' : ''}`}
      href={to({ ...NO_CHOICE, ...change })}
      aria-current={address.file === entry.path || undefined}
    >
      <title>{label}</title>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={opens ? 2 : 8} />
      <text x={x} y={y}>
        {text}
        {badges.map((badge) => (
          <tspan class={`badge ${badge.kind}`}>{` ${badge.text}`}</tspan>
        ))}
      </text>
    </a>
  );
}

export function Drawing({ scene, marks }: { scene: Scene; marks: readonly Mark[] }): JSX.Element {
  const { width, height, boxes, arrows } = scene;
  return (
    // It shrinks to fit, but scrolls before the names get too small to read.
    <svg
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      style={{ minWidth: `${width * 0.75}px` }}
      role="group"
      aria-label="The graph"
    >
      <marker
        id="tip"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="9"
        markerHeight="9"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" />
      </marker>
      {arrows.map((arrow) => (
        <Arrow key={`${arrow.from.path}\0${arrow.to.path}`} arrow={arrow} marks={marks} />
      ))}
      {boxes.map((box) => (
        <Node key={box.entry.path} box={box} />
      ))}
    </svg>
  );
}

const SAMPLE = [2, 24, 46].map((x) => ({ x, y: 9 }));

export const Legend = ({ marks }: { marks: readonly Mark[] }): JSX.Element => (
  <ul class="legend" aria-label="Legend">
    {marks.map(({ name, style, sign }) => (
      <li>
        <svg width={50} height={18} aria-hidden="true">
          <g class={`edge ${style}`}>
            <Stroke points={SAMPLE} signs={[sign]} />
          </g>
        </svg>
        {name}
      </li>
    ))}
    {Object.entries(BADGES).map(([kind, { sign, many }]) => (
      <li>
        <span class={`badge ${kind}`}>{sign}</span>
        {many}
      </li>
    ))}
  </ul>
);
