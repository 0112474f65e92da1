import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Address } from '../address.js';
import type { ScoreData } from '../data.js';
import { ChosenEdge } from '../edges/details.js';
import { isChosen, useLinks } from '../edges/links.js';
import { ChosenName } from '../names/details.js';
import { openEntry, openFile } from '../names/file.js';
import { findingCount } from '../overview/scores.js';
import { Paged } from '../parts/paged.js';
import { Hidden, Stage, type Steps } from '../parts/stage.js';
import { Marked, Matching, number, Problem, Tag } from '../parts/text.js';
import { useFixture } from '../screen.js';
import { choiceOfItem, isChosenItem, sectionsOf, type Item, type Section } from './sections.js';

/** So few findings are all listed at once. Of more, one group is open at a time. */
const FEW = 20;

function Finding({
  item,
  href,
  isMarked,
}: {
  item: Item;
  href: string;
  isMarked: boolean;
}): JSX.Element {
  const { sources } = useFixture().fixture;
  const describe = (): [title: string, excerpt: JSX.Element | undefined, isKnown: unknown] => {
    if (!Array.isArray(item)) {
      const [site] = [...item.sites, ...(item.finding!.suspects ?? [])];
      return [
        `${item.source} → ${item.target}`,
        site && <Marked excerpt={site.excerpt} />,
        item.finding!.known,
      ];
    }
    const [source, line, column, name, known] = item;
    const excerpt = openEntry(sources[source])?.excerpt({ line, column, name }) ?? ['', name, ''];
    return [`${sources[source]!.file}:${line}:${column}`, <Marked excerpt={excerpt} />, known];
  };
  const [title, excerpt, isKnown] = describe();
  return (
    <li class="row">
      <a class="finding code" href={href} aria-current={isMarked || undefined}>
        <span>
          {title} {Boolean(isKnown) && <Tag style="known" text="known" />}
        </span>
        {excerpt && <span class="excerpt">{excerpt}</span>}
      </a>
    </li>
  );
}

function Group({ section, isOpen }: { section: Section; isOpen: boolean }): JSX.Element {
  const { key, kind, amount, title, total, known, size } = section;
  const { address, fixture, to } = useFixture();
  const isMarked = isChosenItem(fixture, address);
  const items = isOpen ? section.items() : [];
  return (
    <section class="group">
      <h3>
        <a
          class="plain"
          href={to({ group: isOpen ? '' : key, page: undefined })}
          aria-expanded={isOpen}
        >
          <Tag style={kind} text={kind} /> {size < total && `${number(size)} of `}
          {amount}
          {known > 0 && ` (${number(known)} known)`}: {title}
        </a>
      </h3>
      <Paged id="findings" items={items} size={50} chosen={items.findIndex(isMarked)}>
        {(some) => (
          <ul>
            {some.map((item) => (
              <Finding
                item={item}
                href={to({ ...choiceOfItem(item, fixture), group: key })}
                isMarked={isMarked(item)}
              />
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

/** The key of the section that has what is chosen, if that is one of this tool's findings. */
function useHome({ tool, references }: ScoreData): string | undefined {
  const { address, fixture } = useFixture();
  const link = useLinks().all.find((one) => one.finding && isChosen(one, address));
  const source = openFile(fixture, address.file);
  const name = source?.chosenBy(address);
  const group = name && source!.judgement(name, tool)?.group;
  return link?.finding!.kind ?? references?.groups[group ?? -1]?.key;
}

function Findings({ score }: { score: ScoreData }): JSX.Element {
  const { address, fixture, words } = useFixture();
  const links = useLinks();
  const all = useMemo(() => sectionsOf(fixture, score, links, words), [links]);
  const shown = all.filter(({ size }) => size > 0);
  const home = useHome(score);
  const find = (key?: string): Section | undefined => shown.find((one) => one.key === key);
  const size = shown.reduce((sum, one) => sum + (one.kind === 'unjudged' ? 0 : one.size), 0);
  const areAllOpen = shown.length === 1 || shown.reduce((sum, one) => sum + one.size, 0) <= FEW;
  const open = address.group === '' ? undefined : (find(address.group) ?? find(home));

  const from = find(home) ?? open ?? shown[0];
  const at = from?.items().findIndex(isChosenItem(fixture, address)) ?? -1;
  const stepTo = (section: Section | undefined, index: number): Address | undefined => {
    const item = section?.items().at(index);
    return item && { ...choiceOfItem(item, fixture), group: section!.key };
  };
  const beside = (step: number): Section | undefined => shown[shown.indexOf(from!) + step];
  const steps: Steps = {
    previous: at > 0 ? stepTo(from, at - 1) : stepTo(beside(-1), -1),
    next: stepTo(from, at + 1) ?? stepTo(beside(1), 0),
  };
  const isHidden = home !== undefined && at < 0;
  const chosen =
    address.source !== undefined ? <ChosenEdge /> : address.at !== undefined && <ChosenName />;
  return (
    <Stage noun="finding" steps={steps} details={isHidden ? <Hidden /> : chosen} isWide>
      {address.group && !all.some(({ key }) => key === address.group) && (
        <Problem>
          {score.tool} has no findings in the group "{address.group}".
        </Problem>
      )}
      <h2>
        <Matching shown={size} all={findingCount(score)!} noun="finding" />
      </h2>
      <Paged id="groups" items={shown} size={300} chosen={open && shown.indexOf(open)}>
        {(some) => (
          <div class="card items">
            {some.map((section) => (
              <Group
                key={section.key}
                section={section}
                isOpen={section === open || (areAllOpen && address.group !== '')}
              />
            ))}
          </div>
        )}
      </Paged>
    </Stage>
  );
}

export function FindingsView(): JSX.Element {
  const { score } = useFixture();
  if (score && findingCount(score) !== undefined) return <Findings score={score} />;
  return (
    <p class="work" tabindex={-1}>
      {score
        ? `${score.tool} has no score, so its findings are not known.`
        : 'Choose a tool to see its findings.'}
    </p>
  );
}
