// What an address means in this report.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { hrefOf, parseAddress, type Address } from './address.js';
import type { FixtureData, ScoreData } from './data.js';
import { wordsOf } from './search.js';

export type View = 'findings' | 'source' | 'graph' | 'drift' | 'tools' | 'diagnostics';

export interface Screen {
  /** With the tool and the view filled in, so that a link keeps its meaning in a later report. */
  address: Address;
  /** The link to the same screen with some changes. */
  to: (change: Address) => string;
  fixtures: ReadonlyMap<string, FixtureData>;
  fixture?: FixtureData;
  score?: ScoreData;
  words: string[];
  /** What the address asks for and this report lacks. */
  problems: string[];
}

export const ScreenContext = createContext<Screen | undefined>(undefined);
export const useScreen = (): Screen => useContext(ScreenContext)!;
export const useFixture = (): Screen & { fixture: FixtureData } =>
  useScreen() as Screen & { fixture: FixtureData };

/** By what links call them. Fixtures of several workspaces can have one path. */
export function indexFixtures(fixtures: readonly FixtureData[]): Screen['fixtures'] {
  const index = new Map<string, FixtureData>();
  for (const one of fixtures)
    index.set(index.has(one.path) ? `${one.workspace}/${one.path}` : one.path, one);
  return index;
}

export function viewsOf({ language, scores, sources, drift }: FixtureData): View[] {
  const views: Record<View, unknown> = {
    findings: scores.length,
    source: sources.length,
    graph: true,
    drift: drift?.hasChanges,
    tools: scores.length,
    diagnostics: true,
  };
  return language ? (Object.keys(views) as View[]).filter((view) => views[view]) : [];
}

function firstView(score: ScoreData | undefined): View {
  if (score?.references?.groups.length || (score && !score.edges && !score.references))
    return 'findings';
  return score && !score.edges ? 'source' : 'graph';
}

function openFixture(
  fixture: FixtureData,
  { tool, view }: Address,
  problems: string[],
): Address & { score?: ScoreData } {
  const { name, scores } = fixture;
  const score =
    tool === undefined
      ? (scores.find(({ passed }) => !passed) ?? scores[0])
      : scores.find((one) => one.tool === tool);
  if (tool && !score) problems.push(`${name} has no score of a tool named "${tool}".`);
  const views = viewsOf(fixture);
  if (views.length === 0) return { tool, view };
  const asked = views.find((one) => one === view);
  if (view && !asked) problems.push(`${name} has no view named "${view}".`);
  return { score, tool: score?.tool ?? (scores[0] && ''), view: asked ?? firstView(score) };
}

export function screenAt(hash: string, fixtures: Screen['fixtures']): Screen {
  const { address: asked, unknown } = parseAddress(hash, [...fixtures.keys()]);
  const problems = unknown.map((part) => `"${part}" means nothing in a link to this report.`);
  const theme = ['light', 'dark'].find((one) => one === asked.theme);
  if (asked.theme !== theme) problems.push(`There is no theme named "${asked.theme}".`);

  const all = [...fixtures];
  const [id, fixture] =
    all.find(([one]) => one === asked.fixture) ??
    all.find(([, { name }]) => name === asked.fixture) ??
    [];
  if (asked.fixture !== undefined && !fixture)
    problems.push(`This report has no fixture "${asked.fixture}".`);
  const { score, ...filled } = fixture ? openFixture(fixture, asked, problems) : {};
  const isOverview = asked.fixture === undefined;
  const address: Address = fixture
    ? { ...asked, ...filled, fixture: id, theme }
    : { ...(isOverview && { q: asked.q, page: asked.page }), theme };
  return {
    ...{ address, fixtures, fixture, score, problems },
    to: (change) => hrefOf({ ...address, ...change }),
    words: wordsOf(address.q, fixture),
  };
}
