// A file's text, with each name marked.
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../model/collections.js';
import { hrefOf, NO_NAME } from '../address.js';
import { offsetsIn } from '../clip.js';
import { Paged } from '../parts/paged.js';
import { number } from '../parts/text.js';
import { useFixture } from '../screen.js';
import { MARK_NAMES } from './details.js';
import { isFault, markOf, type Name, type SourceFile } from './file.js';

const ROWS_ON_A_PAGE = 1000;
/** A minified file is broken into rows, so that a page never has too many names to draw. */
const NAMES_IN_A_ROW = 24;

interface Row {
  line: number;
  /** It goes on from the row above. */
  isWrapped: boolean;
  parts: (string | [Name, text: string])[];
}

function rowsOf({ lines, names }: SourceFile): Row[] {
  const byLine = groupBy(names, ({ line }) => line);
  return lines.flatMap((text, index) => {
    const line = index + 1;
    const rows: Row[] = [{ line, isWrapped: false, parts: [] }];
    const offsetOf = offsetsIn(text);
    let done = 0;
    for (const name of byLine.get(line) ?? []) {
      const [start, end] = [name.column, name.column + [...name.name].length].map(offsetOf);
      if (start! < done || start === end) continue;
      if (rows.at(-1)!.parts.length >= 2 * NAMES_IN_A_ROW)
        rows.push({ line, isWrapped: true, parts: [] });
      rows.at(-1)!.parts.push(text.slice(done, start), [name, text.slice(start, end)]);
      done = end!;
    }
    rows.at(-1)!.parts.push(text.slice(done));
    return rows;
  });
}

interface Props {
  source: SourceFile;
  chosen?: Name;
  /** The names that the search finds. */
  found: ReadonlySet<Name>;
}

export function SourceText({ source, chosen, found }: Props): JSX.Element {
  const { address, score, to } = useFixture();
  const rows = useMemo(() => rowsOf(source), [source]);
  const here = to(NO_NAME);
  const own = rows.findIndex(({ parts }) => parts.some((part) => part[0] === chosen && chosen));
  const chosenRow =
    own >= 0 ? own : rows.findIndex(({ line }) => line === parseInt(address.at ?? ''));

  const show = (part: Row['parts'][number]): ComponentChildren => {
    if (typeof part === 'string') return part;
    const [name, text] = part;
    const { verdict, known } = source.judgement(name, score?.tool) ?? {};
    const mark = verdict ? markOf(verdict) : name.defines ? 'definition' : 'use';
    const words = verdict && `${MARK_NAMES[mark] ?? mark}${known ? ', known' : ''}`;
    return (
      <a
        class={`name ${mark} ${found.has(name) ? 'found' : ''}`}
        href={`${here}&${hrefOf({ at: `${name.line}:${name.column}`, name: name.name }).slice(1)}`}
        title={words}
        // Tab goes through the findings, and the arrow keys through all names.
        tabindex={isFault(verdict) || name === (chosen ?? source.names[0]) ? 0 : -1}
        aria-current={name === chosen || undefined}
      >
        {text}
      </a>
    );
  };
  const describe = (some: Row[]): string =>
    `Lines ${number(some[0]!.line)}–${number(some.at(-1)!.line)} of ${number(source.lines.length)}`;
  return (
    <Paged id="lines" items={rows} size={ROWS_ON_A_PAGE} chosen={chosenRow} describe={describe}>
      {(some) => (
        <div class="text">
          {some.map((row) => (
            <div
              class="row"
              data-line={row.isWrapped ? '' : row.line}
              aria-current={(own < 0 && row === rows[chosenRow]) || undefined}
            >
              {row.parts.map(show)}
            </div>
          ))}
        </div>
      )}
    </Paged>
  );
}
