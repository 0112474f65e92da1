import type { FixtureLocation } from '../files/index.js';
import { describeLink, sourceLinks, type SyntaxProblem } from '../language/index.js';
import { abridge, alignRows, compareText, count, groupBy, type Brevity } from '../model/index.js';
import { openSubject, type Oracle, type Subject } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { censusSettings, type Rules } from './formats/index.js';

export interface CensusSite {
  file: string;
  line: number;
  qualname: string;
  kind: string;
  form: string;
  fix: string;
}

export interface CensusResult {
  files: string[];
  sites: CensusSite[];
  /** The advice that a site's row is adopted with, where that is not its `fix`. */
  storedFixes: ReadonlyMap<CensusSite, string>;
  problems: SyntaxProblem[];
  warnings: string[];
}

export function openForCensus(
  location: FixtureLocation,
  rules: Rules,
  caller: Caller,
): Promise<Subject> {
  return openSubject(location, caller, censusSettings(rules));
}

/** Every manual write to process-wide state in the files that `isWanted` picks. */
export async function takeCensus(
  oracle: Oracle,
  subject: Subject,
  { globalState }: Rules,
  isWanted: (file: string) => boolean = () => true,
): Promise<CensusResult> {
  const delegated = globalState?.delegatedEnvKeys ?? [];
  const compiler = await oracle.compilerFor(subject);
  const { files, writes, problems } = await compiler.census!(subject, isWanted);
  const storedFixes = new Map<CensusSite, string>();
  const sites = writes
    .filter(({ variables }) => !variables?.every((name) => delegated.includes(name)))
    .map(({ file, line, container, kind, form, fix, storedFix }): CensusSite => {
      const site = { file, line, qualname: container ?? '<module>', kind, form, fix };
      if (storedFix) storedFixes.set(site, storedFix);
      return site;
    })
    .sort((left, right) => compareText(left.file, right.file) || left.line - right.line);
  return {
    files,
    sites,
    storedFixes,
    problems,
    warnings: sourceLinks(subject, subject.language.files.extensions).map(describeLink),
  };
}

function summaryLines({ files, sites }: CensusResult): string[] {
  const rows = [...groupBy(sites, ({ kind }) => kind)].map(([kind, own]) => [
    `  ${kind}`,
    String(own.length),
  ]);
  const affected = new Set(sites.map(({ file }) => file)).size;
  return [
    `${count(sites.length, 'write')} in ${affected} of ${count(files.length, 'file')}`,
    ...alignRows(rows.sort()),
  ];
}

const describeSite = (one: CensusSite): string =>
  `${one.file}:${one.line} in ${one.qualname}: ${one.kind} (${one.form}). ${one.fix}`;

/** In the order of the files, or by kind if some must be left out. */
function siteLines(sites: readonly CensusSite[], brevity: Brevity): string[] {
  const groups = [...groupBy(sites, ({ kind }) => kind)];
  if (groups.every(([, own]) => own.length <= brevity.most)) return sites.map(describeSite);
  return groups
    .sort(([left], [right]) => compareText(left, right))
    .flatMap(([kind, own]) => abridge(own, brevity, `${kind} write`, describeSite));
}

const COLUMNS = ['file', 'line', 'qualname', 'kind', 'form', 'fix'] as const;
const toCell = (value: string | number): string =>
  String(value).replace(/[\\\t\r\n]/g, (sign) => JSON.stringify(sign).slice(1, -1));

export const CENSUS_OUTPUTS = {
  text: (census, brevity) => [...siteLines(census.sites, brevity), ...summaryLines(census)],
  summary: summaryLines,
  tsv: ({ sites }) =>
    [COLUMNS, ...sites.map((site) => COLUMNS.map((column) => toCell(site[column])))].map((row) =>
      row.join('\t'),
    ),
} satisfies Record<string, (census: CensusResult, brevity: Brevity) => string[]>;
