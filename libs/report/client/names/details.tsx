// One name: the true definition beside the tool's answer.
import type { JSX } from 'preact';
import { NEW_VIEW } from '../address.js';
import type { Meaning, PlaceData } from '../data.js';
import { ShrinkCommand } from '../parts/command.js';
import { Details } from '../parts/stage.js';
import { Marked, Problem, Tag } from '../parts/text.js';
import { useFixture } from '../screen.js';
import {
  markOf,
  openFile,
  type Judgement,
  type Name,
  type SourceFile,
  type Verdict,
} from './file.js';

const MOST_TARGETS = 10;

/** Each follows the tool's name. */
const WORDS: Record<Verdict, string> = {
  right: 'points to the true definition.',
  wrong: 'points to something that is not the definition.',
  missed: 'gives no answer.',
  phantom: 'points into the fixture, but the name is defined outside it.',
  via: 'stops at an import on the way, which is counted apart.',
  tolerated: 'follows a convention that it may, which is counted apart.',
  agreed: 'does not point into the fixture, and nothing outside it is compared.',
  unconfirmed: 'points to something that no run reached, which is counted apart.',
  unjudged: 'gives an answer that the oracle cannot judge.',
  unanswered: 'gives no answer, and the oracle has none either.',
  unasked: 'was not asked: its "claims" or its "sample" leaves this name out.',
};

export const LACKS_VERDICTS =
  'The stored score has only its findings, so no other name is marked. Run score again.';

export const MARK_NAMES: Record<string, string> = { unjudged: 'not judged' };

const VerdictTag = ({ verdict }: { verdict: Verdict }): JSX.Element => (
  <Tag style={markOf(verdict)} text={MARK_NAMES[markOf(verdict)] ?? verdict} />
);

function Place({ place }: { place: PlaceData }): JSX.Element {
  const { fixture, to } = useFixture();
  const { file, line, column, name, label } = place;
  const source = openFile(fixture, file);
  const position = `${file}:${line}${column === undefined ? '' : `:${column}`}`;
  const at = name ? `${line}:${column}` : `${line}`;
  const href = to({ ...NEW_VIEW, view: 'source', q: undefined, file, at, name: name || undefined });
  return (
    <div class="place">
      <p>{label}</p>
      {source ? (
        <a class="code" href={href}>
          {position}
        </a>
      ) : (
        <code>{position}</code>
      )}
      {source?.lines[line - 1]?.trim() && (
        <pre>
          <Marked excerpt={source.excerpt(place)} />
        </pre>
      )}
    </div>
  );
}

function Side(props: { title: string; places: readonly PlaceData[]; note?: string }): JSX.Element {
  const { title, places, note } = props;
  const more = places.length - MOST_TARGETS;
  return (
    <section>
      <h4>{title}</h4>
      {places.slice(0, MOST_TARGETS).map((place) => (
        <Place place={place} />
      ))}
      {more > 0 && <p class="quiet">…and {more} more.</p>}
      {note && <p>{note}</p>}
    </section>
  );
}

function Answer({ judgement, meaning }: { judgement: Judgement; meaning: Meaning }): JSX.Element {
  const { verdict, got = verdict === 'right' ? meaning.targets.slice(0, 1) : [] } = judgement;
  const none = verdict === 'agreed' ? 'Nothing in the fixture.' : 'None.';
  const title = `The answer of ${useFixture().score!.tool}`;
  return <Side title={title} places={got} note={got.length > 0 ? undefined : none} />;
}

function OtherTools({ source, name }: { source: SourceFile; name: Name }): JSX.Element | null {
  const { score, to } = useFixture();
  const others = source.data.verdicts.filter(({ tool }) => tool !== score?.tool);
  return others.length === 0 ? null : (
    <>
      <h4>Other tools</h4>
      <ul class="legend">
        {others.map(({ tool }) => (
          <li>
            <a href={to({ tool, group: undefined, page: undefined })}>{tool}</a>
            <VerdictTag verdict={source.judgement(name, tool)!.verdict} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Use({ source, name }: { source: SourceFile; name: Name }): JSX.Element {
  const { address, score, to } = useFixture();
  const [, , , role] = source.uses[name.use!]!;
  const meaning = source.meaningOf(name.use!);
  const judgement = source.judgement(name, score?.tool);
  const { verdict, known, as } = judgement ?? {};
  const isUnknown = verdict === 'unasked' && score!.references!.lacksVerdicts;
  return (
    <>
      {verdict && <VerdictTag verdict={verdict} />}
      <Tag text={role} />
      {known && <Tag style="known" text="known" />}
      {as && <Tag text={`tolerated as ${as}`} />}
      {verdict && <p>{isUnknown ? LACKS_VERDICTS : `${score!.tool} ${WORDS[verdict]}`}</p>}
      {score && !verdict && <p>{score.tool} has no score on references.</p>}
      {address.view !== 'source' && (
        <pre>
          <Marked excerpt={source.excerpt(name)} />
        </pre>
      )}
      <div class="sides">
        <Side title="The true definition" places={meaning.targets} note={meaning.note} />
        {judgement && verdict !== 'unasked' && <Answer judgement={judgement} meaning={meaning} />}
      </div>
      <ShrinkCommand command={source.shrinkCommand(name, score?.tool)} />
      {address.view !== 'source' && (
        <p>
          <a href={to({ view: 'source', q: undefined, group: undefined, page: undefined })}>
            Show it in its file
          </a>
        </p>
      )}
      <OtherTools source={source} name={name} />
    </>
  );
}

/** Why a file that a link names cannot be shown. */
export function NoSource(): JSX.Element {
  const { address, fixture } = useFixture();
  return (
    <Problem>
      {fixture.sources.some(({ file }) => file === address.file)
        ? `The report has no room for the text of ${address.file}. Make a report of fewer fixtures.`
        : `This report has no text of a file "${address.file}".`}
    </Problem>
  );
}

export function ChosenName(): JSX.Element {
  const { address, fixture } = useFixture();
  const source = openFile(fixture, address.file);
  const name = source?.chosenBy(address);
  const position = `${address.file}:${address.at}`;
  if (!source) return <NoSource />;
  if (!name)
    return (
      <Problem>
        There is no name {address.name && `"${address.name}" `}at {position}. The file may have
        changed since the link was made.
      </Problem>
    );
  return (
    <Details title={`${name.name} at ${position}`}>
      {name.defines ? <p>It defines {name.defines}.</p> : <Use source={source} name={name} />}
    </Details>
  );
}
