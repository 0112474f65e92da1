// Sources with the answer written under each name. `-- name --` starts a file, `|` starts each of
// its lines, and a line of carets gives an answer. What comes before the first file is a note.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import type { Position, References } from '../../libs/model/index.js';
import { list, read, REPOSITORY } from './folders.js';
import { referencesOfAll } from './references.js';

export interface MarkedCase {
  name: string;
  path: string;
  text: string;
  note: string;
  files: Record<string, string[]>;
  /** One that needs a newer Python says so in its note. */
  oldestMinor: number;
}

export function readMarkedCases(language: string): MarkedCase[] {
  const folder = join(REPOSITORY, 'libs/languages', language, 'reference-cases');
  return list(folder).map((file) => {
    const text = read(folder, file);
    const [note, ...parts] = text.split(/^-- (.+) --\n/m);
    const linesOf = (body: string) => [...body.matchAll(/^\| ?([^\n]*)/gm)].map(([, line]) => line);
    const files = parts.flatMap((part, at) => (at % 2 ? [] : [[part, linesOf(parts[at + 1])]]));
    return {
      name: file.replace(/\.txt$/, ''),
      path: join(folder, file),
      text,
      note,
      files: Object.fromEntries(files),
      oldestMinor: Number(/Needs Python 3\.(\d+)\./.exec(note)?.[1] ?? 9),
    };
  });
}

export const sourcesOf = ({ files }: MarkedCase, start = '', lineEnd = '\n') =>
  Object.fromEntries(
    Object.entries(files).map(([file, lines]) => [
      file,
      start + lines.map((line) => line + lineEnd).join(''),
    ]),
  );

/** The case's text as these answers would have it. An id in the same file is given from its `#`. */
export function markCase({ note, files }: MarkedCase, found: References): string {
  const short = (id: string, file: string) =>
    id.startsWith(`${file}#`) ? id.slice(file.length) : id;
  const marks: (Position & { name: string; text: string })[] = [
    ...found.definitions
      .filter(({ id, file }) => id !== file)
      .map((one) => {
        const bases = one.overrides?.map((id) => short(id, one.file)).join(', ');
        const text = `defines ${one.kind} ${short(one.id, one.file)}${bases ? `, over ${bases}` : ''}`;
        return { ...one, name: '^', text };
      }),
    ...found.references.map((one) => {
      const targets = one.targets.map((id) => short(id, one.file)).join(' or ');
      const via = one.via.map(({ file, line }) => `${file}:${line}`).join(', ');
      const text = `${one.role} ${targets}${one.virtual ? ' or an override' : ''}${via && ` via ${via}`}`;
      return { ...one, text };
    }),
    ...found.external.map((one) => ({ ...one, text: 'external' })),
    ...found.unknown.map((one) => ({ ...one, text: `unknown: ${one.reason}` })),
  ].sort((left, right) => left.column - right.column);

  const markLine = (file: string, source: string, line: number) => [
    source ? `| ${source}\n` : '|\n',
    ...marks
      .filter((one) => one.file === file && one.line === line)
      .map(({ column, name, text }) => {
        const indent = [...source].slice(0, column - 1).map((sign) => (sign === '\t' ? sign : ' '));
        return `  ${indent.join('')}${'^'.repeat([...name].length)} ${text}\n`;
      }),
    ...found.diagnostics
      .filter((one) => one.file === file && one.line === line)
      .map(({ kind }) => `  ! ${kind}\n`),
  ];
  const bodies = Object.entries(files).flatMap(([file, lines]) => [
    `-- ${file} --\n`,
    ...lines.flatMap((source, index) => markLine(file, source, index + 1)),
  ]);
  return note + bodies.join('');
}

/** `UPDATE_CASES=1` writes today's answers into the cases, for review. */
export function testMarkedCases(cases: MarkedCase[]) {
  let referencesOf: Awaited<ReturnType<typeof referencesOfAll>>;

  beforeAll(async () => {
    const fixtures = cases.flatMap((one) => [
      [one.name, sourcesOf(one)],
      [`${one.name}-windows`, sourcesOf(one, '\uFEFF', '\r\n')],
    ]);
    referencesOf = await referencesOfAll(Object.fromEntries(fixtures));
  });

  test.each(cases)('$name, also with CRLF and a byte order mark', (one) => {
    const marked = markCase(one, referencesOf(one.name));
    if (process.env.UPDATE_CASES) writeFileSync(one.path, marked);
    expect(marked).toBe(one.text);
    expect(referencesOf(`${one.name}-windows`)).toEqual(referencesOf(one.name));
  });
}
