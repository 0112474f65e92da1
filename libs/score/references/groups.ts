// Findings by their likely cause, since one fault of a tool shows at thousands of names.
import { compareText, groupBy } from '../../model/index.js';
import type { Shrinkable } from '../shrink-command.js';
import { kindOfTarget } from './compare.js';
import { toExample } from './findings.js';
import type { NameFinding, NameGroup } from './result.js';
import { widthOf, type Truth } from './truth.js';
import type { Judged } from './verdict.js';

/** Up to this many findings are all shown. Of more, each group shows a few. */
const MOST_IN_FULL = 20;
const EXAMPLES = 2;
const AROUND = 12;

const BEFORE: [RegExp, string][] = [
  [/\b(self|this|cls|super)(\(\))?\??\.$/, '$1$2.'],
  [/[)\]][?!]?\.$/, '(…).'],
  [/\.\.\.$/, '...'],
  [/[^\s.][?!]?\.$/, '_.'],
  [/\b(new|from|as|typeof|del)\s+\.*$/, '$1 '],
  [/(@|<\/?)$/, '$1'],
  [/["'`]$/, '"'],
];

const AFTER: [RegExp, string][] = [
  [/^["'`]/, '"'],
  [/^\(/, '(…)'],
  [/^=(?![=>])/, '='],
  [/^:/, ':'],
];

/** The syntax right around a name, as in `self.name(…)` or `name=`. */
function shapeOf({ texts }: Truth, { file, use: { line, column, name } }: Judged): string {
  const end = column + widthOf(name);
  const pick = (table: [RegExp, string][], text: string): string => {
    const [pattern, shape] = table.find(([one]) => one.test(text)) ?? [];
    return pattern ? pattern.exec(text)![0].replace(pattern, shape!) : '';
  };
  const before = pick(BEFORE, texts.slice(file, line, Math.max(1, column - AROUND), column));
  return `${before}name${pick(AFTER, texts.slice(file, line, end, end + 2))}`;
}

/** The biggest first, by the findings that are not known. It tells each finding its group. */
export function groupFindings(
  truth: Truth,
  faults: readonly [Judged, NameFinding][],
  shrinkable?: Shrinkable,
): NameGroup[] {
  const keyOf = ([one]: [Judged, NameFinding]): string =>
    [one.verdict.kind, one.use.role, kindOfTarget(one.use), shapeOf(truth, one)].join('\0');
  return [...groupBy(faults, keyOf)]
    .map(([key, all]) => ({ key, all, fresh: all.filter(([, { known }]) => !known) }))
    .sort(
      (left, right) =>
        right.fresh.length - left.fresh.length ||
        right.all.length - left.all.length ||
        compareText(left.key, right.key),
    )
    .map(({ key, all, fresh }, index): NameGroup => {
      for (const [, finding] of all) finding.group = index;
      const [kind, role, target, shape] = key.split('\0');
      const shown = fresh.length > 0 ? fresh : all;
      // The last is in another file than the first, more often than the second is.
      const few = shown.length > EXAMPLES ? [shown[0]!, shown.at(-1)!] : shown;
      return {
        ...({ kind, role, target, shape } as Pick<NameGroup, 'kind' | 'role' | 'target' | 'shape'>),
        count: all.length,
        known: all.length - fresh.length,
        examples: (faults.length > MOST_IN_FULL ? few : all).map(([one, finding]) =>
          toExample(truth, one, finding, shrinkable),
        ),
      };
    });
}
