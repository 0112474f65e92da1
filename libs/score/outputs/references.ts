// What is printed of a tool's references.
import { abridge, count, describePosition, groupBy, type Brevity } from '../../model/index.js';
import { showFigure, type Tally } from '../figures.js';
import type { AnsweredPlace, NameExample, NameGroup } from '../references/result.js';
import { widthOf } from '../references/truth.js';
import type { Score } from '../result.js';
import type { Change } from '../totals.js';

export function describeAnswered({ file, line, column, id, outside }: AnsweredPlace): string {
  const place = `${file}:${line}${column === undefined ? '' : `:${column}`}`;
  if (outside) return `${place}, outside the fixture`;
  if (id === undefined) return `${place}, where nothing is defined`;
  return id === file ? `the module ${file}` : `${id.slice(file.length + 1)}, at ${place}`;
}

function exampleLines(example: NameExample): string[] {
  const { name, text, indent, definitions, got, known, shrink } = example;
  const list = (label: string, places: AnsweredPlace[], none: string): string[] =>
    (places.length > 0 ? places.map(describeAnswered) : [none]).map(
      (one, at) => (at === 0 ? label : '').padEnd(10) + one,
    );
  return [
    `  ${describePosition(example)}${known ? ' (known)' : ''}`,
    ...[
      text,
      ' '.repeat(indent) + '^'.repeat(Math.max(1, widthOf(name))),
      ...list('expected', definitions, 'nothing in the fixture, since the name is external'),
      ...list('got', got, 'no answer'),
      ...(shrink ? [shrink] : []),
    ].map((line) => `    ${line}`),
  ];
}

/** What a group's findings have in common. */
export const describeGroup = ({ role, target, shape }: NameGroup): string =>
  `${role} of ${target === 'external' ? 'an external name' : `a ${target}`}, as in ${shape}`;

function titleOf(group: NameGroup): string {
  const aside = group.known > 0 ? ` (${group.known} known)` : '';
  return `${group.kind}, ${count(group.count, 'name')}${aside}: ${describeGroup(group)}`;
}

export function groupLines(
  groups: readonly NameGroup[],
  { most, rest: howToSee }: Brevity,
): string[] {
  const lines = groups.slice(0, most).flatMap((group) => {
    const more = group.count - group.examples.length;
    return [
      titleOf(group),
      ...group.examples.flatMap(exampleLines),
      ...(more > 0 ? [`  …and ${count(more, 'more name')} like these`] : []),
    ];
  });
  const rest = groups.slice(most);
  const names = rest.reduce((total, group) => total + group.count, 0);
  return rest.length > 0
    ? [
        ...lines,
        `…and ${count(names, 'name')} in ${count(rest.length, 'smaller group')}. ${howToSee}`,
      ]
    : lines;
}

/** For each tool: its recall by role, and what was counted apart or left out. */
export function nameSummaryLines(results: readonly Score[]): string[] {
  const scored = results.flatMap(({ tool, fixture, references }) =>
    references ? [{ tool, fixture, ...references }] : [],
  );
  return [...groupBy(scored, ({ tool }) => tool)].flatMap(([tool, all]) => {
    const add = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);
    const roles = groupBy(
      all.flatMap(({ byRole }) => Object.entries<Tally>(byRole)),
      ([role]) => role,
    );
    const recalls = [...roles].sort().flatMap(([role, rows]) => {
      const right = add(rows.map(([, one]) => one.right));
      const total = right + add(rows.map(([, one]) => one.wrong + one.missed));
      return total > 0 ? `${role} ${showFigure(right / total)} (${right}/${total})` : [];
    });
    const apart = groupBy(
      all.flatMap(({ via, unconfirmed, tolerated }): [string, number][] => [
        ['at an import', via],
        ['unconfirmed', unconfirmed],
        ...Object.entries(tolerated).map(([name, amount]): [string, number] => [
          `tolerated as ${name}`,
          amount,
        ]),
      ]),
      ([label]) => label,
    );
    const counted = [...apart].flatMap(([label, rows]) => {
      const amount = add(rows.map(([, one]) => one));
      return amount > 0 ? `${amount} ${label}` : [];
    });
    return [
      ...(recalls.length > 0 ? [`${tool} recall of references: ${recalls.join(', ')}`] : []),
      ...(counted.length > 0 ? [`${tool} counted apart: ${counted.join(', ')}`] : []),
      ...all.flatMap(({ fixture, sample }) =>
        sample
          ? `${tool} on ${fixture}: a sample of ${sample.asked} of ${count(sample.of, 'name')}`
          : [],
      ),
    ];
  });
}

export function changedNameLines(changes: Change['references'], brevity: Brevity): string[] {
  const lists = { new: changes?.added ?? [], fixed: changes?.fixed ?? [] };
  return Object.entries(lists).flatMap(([label, all]) =>
    abridge(
      all,
      brevity,
      `${label} name`,
      (one) => `${label.padEnd(5)} ${one.kind.padEnd(7)} ${one.name} at ${describePosition(one)}`,
    ),
  );
}
