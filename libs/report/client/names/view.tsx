import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NEW_VIEW, type Address } from '../address.js';
import { findingsByFile } from '../findings/sections.js';
import { Paged } from '../parts/paged.js';
import { Stage, type Steps } from '../parts/stage.js';
import { Table } from '../parts/table.js';
import { Matching, number } from '../parts/text.js';
import { useFixture, type Screen } from '../screen.js';
import { fileWords, hasAll, lacking } from '../search.js';
import { ChosenName, LACKS_VERDICTS, MARK_NAMES, NoSource } from './details.js';
import {
  choiceOf,
  isFault,
  markOf,
  openEntry,
  openFile,
  type Name,
  type SourceFile,
} from './file.js';
import { SourceText } from './text.js';

const MARKS = ['right', 'wrong', 'missed', 'phantom', 'unjudged'];

function Files(): JSX.Element {
  const { address, fixture, score, words, to } = useFixture();
  const all = fixture.sources;
  const amounts = useMemo(() => findingsByFile(fixture, score, words), [score, address.q]);
  const shown = all
    .filter(({ file }) => amounts.has(file) || hasAll(words, fileWords(file)))
    .map((one) => ({ ...one, findings: score?.references && (amounts.get(one.file) ?? 0) }))
    .sort((left, right) => (right.findings ?? 0) - (left.findings ?? 0));
  const absent = all.filter(({ packed }) => !packed).length;
  return (
    <section class="work" tabindex={-1}>
      {address.file !== undefined && <NoSource />}
      <h2>
        <Matching shown={shown.length} all={all.length} noun="file" />
      </h2>
      {words.length > 0 && (
        <p class="quiet">
          Here the search looks at paths and findings. Open a file to search all its names.
        </p>
      )}
      {absent > 0 && <p>The report has no room for the text of {number(absent)} of them.</p>}
      <Paged id="files" items={shown}>
        {(some) => (
          <Table
            heading={['File', 'Names', ...(score?.references ? ['Findings'] : [])]}
            rows={some.map(({ file, names, findings, packed }) => [
              packed ? (
                <a class="code" href={to({ ...NEW_VIEW, file })}>
                  {file}
                </a>
              ) : (
                <code>{file}</code>
              ),
              number(names),
              ...(findings === undefined
                ? []
                : [<span class={findings > 0 ? 'bad' : ''}>{number(findings)}</span>]),
            ])}
          />
        )}
      </Paged>
    </section>
  );
}

const faultsOf = (source: SourceFile, tool?: string): Name[] =>
  source.names.filter((name) => isFault(source.judgement(name, tool)?.verdict));

/** The nearest finding in the files before or after this one. */
function beyond({ fixture, score }: Screen, file: string, step: 1 | -1): Address | undefined {
  const { sources } = fixture!;
  for (let at = sources.findIndex((one) => one.file === file) + step; sources[at]; at += step) {
    const other = score?.references?.bySource[at] ? openEntry(sources[at]) : undefined;
    const name = other && faultsOf(other, score!.tool).at(step > 0 ? 0 : -1);
    if (name) return choiceOf(other.file, name);
  }
  return undefined;
}

/** From the chosen name, or else from the start of the chosen line. */
function stepsThrough(names: readonly Name[], source: SourceFile, { at = '' }: Address): Steps {
  const [line = 0, column = 0] = at.split(':').map(Number);
  const order = (name: Name): number => name.line - line || name.column - column;
  const toStep = (name?: Name): Address | undefined => name && choiceOf(source.file, name);
  return {
    previous: toStep(names.findLast((name) => order(name) < 0)),
    next: toStep(names.find((name) => order(name) > 0)),
    close: { at: source.lines[line - 1] === undefined ? undefined : `${line}`, name: undefined },
  };
}

function Legend({ source }: { source: SourceFile }): JSX.Element {
  const { score } = useFixture();
  if (!score?.references)
    return (
      <p class="quiet">
        {score ? `${score.tool} has no score on references` : 'No tool is chosen'}, so no name is
        marked.
      </p>
    );
  const marks = source.names.flatMap((name) => {
    const { verdict } = source.judgement(name, score.tool) ?? {};
    return verdict ? markOf(verdict) : [];
  });
  return (
    <ul class="legend" aria-label="Legend">
      {MARKS.map((mark) => (
        <li>
          {number(marks.filter((one) => one === mark).length)}{' '}
          <span class={`name ${mark}`}>{MARK_NAMES[mark] ?? mark}</span>
        </li>
      ))}
      {score.references.lacksVerdicts && <li>{LACKS_VERDICTS}</li>}
    </ul>
  );
}

function File({ source }: { source: SourceFile }): JSX.Element {
  const screen = useFixture();
  const { address, score, words, to } = screen;
  const { file, names, uses, lines } = source;
  const chosen = source.chosenBy(address);
  // The words that found the file in the list say nothing of its names.
  const sought = lacking(words, fileWords(file));
  const wordsOf = (name: Name): string => {
    const { verdict, known } = source.judgement(name, score?.tool) ?? {};
    const role = uses[name.use ?? -1]?.[3];
    return [
      name.name,
      `:${name.line}:${name.column}`,
      verdict,
      known && 'known',
      role && `role:${role}`,
    ]
      .filter(Boolean)
      .join(' ');
  };
  const isSearch = sought.length > 0;
  const found = isSearch ? names.filter((name) => hasAll(sought, wordsOf(name))) : [];
  const steps = stepsThrough(isSearch ? found : faultsOf(source, score?.tool), source, address);
  if (!isSearch) {
    steps.previous ??= beyond(screen, file, -1);
    steps.next ??= beyond(screen, file, 1);
  }
  const isLine = /^\d+$/.test(address.at ?? '') && lines[Number(address.at) - 1] !== undefined;
  const details = address.at !== undefined && !isLine && <ChosenName />;
  return (
    <Stage noun={isSearch ? 'match' : 'finding'} steps={steps} details={details} isWide>
      <div class="card">
        <nav class="crumbs" aria-label="Files">
          <a href={to(NEW_VIEW)}>All files</a>
          <h2>{file}</h2>
        </nav>
        <Legend source={source} />
        {isSearch && (
          <p role="status">The search finds {number(found.length)} of the names in this file.</p>
        )}
        <SourceText source={source} chosen={chosen} found={new Set(found)} />
      </div>
    </Stage>
  );
}

export function SourceView(): JSX.Element {
  const { address, fixture } = useFixture();
  const source = openFile(fixture, address.file);
  return source ? <File source={source} /> : <Files />;
}
