import type { AllowlistRow, FixtureLocation, Rules } from '../fixture/index.js';
import { alignRows, compareText, count, groupBy } from '../graph/index.js';
import { openSubject, type Oracle, type Subject } from '../oracle/index.js';
import { linkWarnings, type Caller, type StateWrite, type SyntaxProblem } from '../runner/index.js';

export interface CensusSite {
  file: string;
  line: number;
  qualname: string;
  kind: AllowlistRow['kind'];
  form: string;
  fix: string;
}

export interface CensusResult {
  files: string[];
  sites: CensusSite[];
  problems: SyntaxProblem[];
  warnings: string[];
}

const MONKEYPATCH: Record<CensusSite['kind'], string> = {
  cwd: 'monkeypatch.chdir',
  'os.environ': 'monkeypatch.setenv or monkeypatch.delenv',
  'sys.argv': 'monkeypatch.setattr(sys, "argv", …)',
  'sys.modules': 'monkeypatch.setitem or monkeypatch.delitem',
  'sys.path': 'monkeypatch.syspath_prepend',
};

const CONTEXT_MANAGERS: Partial<typeof MONKEYPATCH> = {
  cwd: 'contextlib.chdir',
  'os.environ': 'mock.patch.dict(os.environ)',
  'sys.argv': 'mock.patch.object(sys, "argv", …)',
};

function fixFor({ kind, place, addsRoot }: StateWrite, isRestored: boolean): string {
  if (addsRoot) return 'Delete it: the insert is redundant, as that folder is a package root.';
  if (place === 'wide-fixture')
    return 'Use pytest.MonkeyPatch.context(), as this outlives one test.';
  if (isRestored && CONTEXT_MANAGERS[kind])
    return `Replace the save and restore with ${CONTEXT_MANAGERS[kind]}.`;
  if (place === 'function') return `Use ${MONKEYPATCH[kind]}.`;
  return kind === 'sys.path'
    ? 'Use a proper package import, and leave the search path alone.'
    : `Move it into an autouse fixture, with ${MONKEYPATCH[kind]}.`;
}

export function openForCensus(
  location: FixtureLocation,
  { settings }: Rules,
  caller: Caller,
): Subject {
  return openSubject(location, caller, { ...settings, language: 'python' });
}

/** Every manual write to process-wide state in the files that `isWanted` picks. */
export async function takeCensus(
  oracle: Oracle,
  subject: Subject,
  { globalState }: Rules,
  isWanted: (file: string) => boolean = () => true,
): Promise<CensusResult> {
  const delegated = globalState?.delegatedEnvKeys ?? [];
  const { files, writes, problems } = await oracle.compilerFor(subject).census!(subject, isWanted);
  const blockOf = ({ file, container, kind }: StateWrite): string =>
    [file, container, kind].join('\0');
  const restored = new Set(writes.filter(({ restores }) => restores).map(blockOf));
  const sites = writes
    .filter(
      ({ kind, keys }) =>
        kind !== 'os.environ' || !keys.every((key) => key !== null && delegated.includes(key)),
    )
    .map((write): CensusSite => {
      const { file, line, container, kind, form } = write;
      return {
        file,
        line,
        qualname: container ?? '<module>',
        kind,
        form,
        fix: fixFor(write, restored.has(blockOf(write))),
      };
    })
    .sort((left, right) => compareText(left.file, right.file) || left.line - right.line);
  return { files, sites, problems, warnings: linkWarnings(subject, subject.language.extensions) };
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

const COLUMNS = ['file', 'line', 'qualname', 'kind', 'form', 'fix'] as const;
const toCell = (value: string | number): string =>
  String(value).replace(/[\\\t\r\n]/g, (sign) => JSON.stringify(sign).slice(1, -1));

export const CENSUS_OUTPUTS = {
  text: (census) => [
    ...census.sites.map(
      (one) => `${one.file}:${one.line} in ${one.qualname}: ${one.kind} (${one.form}). ${one.fix}`,
    ),
    ...summaryLines(census),
  ],
  summary: summaryLines,
  tsv: ({ sites }) =>
    [COLUMNS, ...sites.map((site) => COLUMNS.map((column) => toCell(site[column])))].map((row) =>
      row.join('\t'),
    ),
} satisfies Record<string, (census: CensusResult) => string[]>;
