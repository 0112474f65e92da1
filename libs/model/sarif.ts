// SARIF 2.1.0, as code scanning reads it.
import type * as Sarif from 'sarif';
import { uniqueBy } from './collections.js';
import { describeLine, describePlace, type Place } from './edge.js';
import { count } from './text.js';

/** GitHub refuses a run that has more. */
const MOST_RESULTS = 25_000;
/** It refuses a longer description too. */
const LONGEST_DESCRIPTION = 1024;

export interface SarifRule {
  id: string;
  title: string;
  description: string;
  help: string;
}

/** From the first to be kept to the last. A `tolerated` finding is new, but fails no gate. */
const LEVELS = { failing: 'error', tolerated: 'warning', known: 'note' } as const;

export interface SarifFinding extends Partial<Place> {
  rule: SarifRule;
  message: string;
  /** From the analysed folder. Absent if the finding is about the whole of it. */
  file?: string;
  column?: number;
  container?: string | null;
  /** Default: `failing`. */
  standing?: keyof typeof LEVELS;
}

/** Where a folder's files are, from the root of the repository. */
export interface RepositoryPaths {
  /** The file that stands for the whole folder. */
  home: string;
  /** `undefined` if the repository has no such file, as with a pinned source. */
  locate(file: string): string | undefined;
}

/** What became of one folder, or of one tool on it. */
export interface Analysis {
  name: string;
  paths: RepositoryPaths;
  findings?: readonly SarifFinding[];
  /** Why some or all of it was not analysed. */
  error?: string;
  skipped?: string;
  warnings?: readonly string[];
}

/** In a message, braces are placeholders and square brackets are links. */
const escape = (text: string): string =>
  text.replace(/[{}]/g, '$&$&').replace(/(?<!\\)(\\*)([[\]])/g, '$1$1\\$2');

const toUri = (path: string): string =>
  path
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split('/')
    .map(encodeURIComponent)
    .join('/');

function toDescriptor({ id, title, description, help }: SarifRule): Sarif.ReportingDescriptor {
  const fit = (text: string): { text: string } => ({
    // Escaping at most doubles it.
    text: escape(text.length > LONGEST_DESCRIPTION / 2 ? `${text.slice(0, 500)}…` : text),
  });
  return { id, shortDescription: fit(title), fullDescription: fit(description), help: fit(help) };
}

function toResult(finding: SarifFinding, paths: RepositoryPaths, hasKnown: boolean): Sarif.Result {
  const { rule, message, file, cell, line, column, container, standing = 'failing' } = finding;
  const path = file === undefined ? undefined : paths.locate(file);
  // A line of a cell is no line of the notebook's file.
  const region = path && line && !cell ? { startLine: line, startColumn: column } : undefined;
  const place = line && !region ? { cell, line } : undefined;
  const lost = path
    ? place && describeLine(place)
    : place && file
      ? describePlace(file, place)
      : '';
  return {
    ruleId: rule.id,
    level: LEVELS[standing],
    message: { text: escape(lost ? `${lost}: ${message}` : message) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: toUri(path ?? paths.home) },
          region: region ?? { startLine: 1 },
        },
        ...(container && { logicalLocations: [{ fullyQualifiedName: container }] }),
      },
    ],
    // Either every result has this list, or none.
    ...(hasKnown && { suppressions: standing === 'known' ? [{ kind: 'external' }] : [] }),
  };
}

const notify = (level: 'error' | 'warning', text: string): Sarif.Notification => ({
  level,
  message: { text: escape(text) },
});

function notificationsOf(analysis: Analysis): Sarif.Notification[] {
  const { name, paths, error, skipped, warnings = [] } = analysis;
  const locations = [{ physicalLocation: { artifactLocation: { uri: toUri(paths.home) } } }];
  return [
    ...(error === undefined ? [] : [notify('error', `${name}: ${error}`)]),
    ...(skipped === undefined ? [] : [notify('warning', `${name}: skipped (${skipped})`)]),
    ...warnings.map((warning) => notify('warning', `${name}: ${warning}`)),
  ].map((notification) => ({ ...notification, locations }));
}

function toLog(
  executionSuccessful: boolean,
  toolExecutionNotifications: Sarif.Notification[],
  rules: readonly SarifRule[] = [],
  results: Sarif.Result[] = [],
): Sarif.Log {
  const run: Sarif.Run = {
    tool: { driver: { name: 'fixture-oracle', rules: rules.map(toDescriptor) } },
    invocations: [{ executionSuccessful, toolExecutionNotifications }],
    columnKind: 'unicodeCodePoints',
    // An empty list says that all is clean, and only a whole analysis may say so.
    ...((executionSuccessful || results.length > 0) && { results }),
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [run],
  };
}

/** The log of a run that ended before it analysed anything. */
export const failedSarif = (message: string): object => toLog(false, [notify('error', message)]);

export function toSarif(analyses: readonly Analysis[]): object {
  const all = analyses.flatMap(({ findings = [], paths }) =>
    findings.map((finding) => ({ finding, paths, standing: finding.standing ?? 'failing' })),
  );
  const ranked = Object.keys(LEVELS).flatMap((one) =>
    all.filter(({ standing }) => standing === one),
  );
  const [kept, cut] = [ranked.slice(0, MOST_RESULTS), ranked.slice(MOST_RESULTS)];
  const notifications = analyses.flatMap(notificationsOf);
  if (cut.length > 0) {
    const fresh = cut.filter(({ standing }) => standing !== 'known').length;
    const text = `This log is cut at ${count(MOST_RESULTS, 'result')}. It leaves out ${count(fresh, 'new finding')} and ${count(cut.length - fresh, 'known one')}. --json lists them all.`;
    notifications.push(notify('warning', text));
  }
  const hasKnown = kept.some(({ standing }) => standing === 'known');
  const rules = kept.map(({ finding }) => finding.rule);
  return toLog(
    analyses.length > 0 && analyses.every(({ error, skipped }) => (error ?? skipped) === undefined),
    notifications,
    uniqueBy(rules, ({ id }) => id),
    kept.map(({ finding, paths }) => toResult(finding, paths, hasKnown)),
  );
}
