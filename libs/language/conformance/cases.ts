// A case is a sentence, then its files after `--- path`, then its answer after `=== section`.
// In a file marked `(bytes)`, line breaks are ignored and \n, \r, \\ and \xNN are escapes.
import { basename, join } from 'node:path';
import { displayPath, readFolder, readTextFile, resolveFolder } from '../../files/index.js';
import {
  compareText,
  describePlace,
  didYouMean,
  InputError,
  leavesFolder,
  normalizePath,
  type Graph,
} from '../../model/index.js';

const SECTIONS = ['edges', 'sites', 'diagnostics', 'unparsed'] as const;

/** `edges` or `unparsed`, and optionally `sites` and `diagnostics`. */
export type Answer = Partial<Record<(typeof SECTIONS)[number], string[]>>;

export interface Case {
  name: string;
  about: string;
  /** The lines between that sentence and the first file. */
  notes: string[];
  files: Record<string, string | Buffer>;
  answer: Answer;
}

function unescapeBytes(text: string): Buffer {
  const named: Record<string, string> = { n: '\n', r: '\r', '\\': '\\' };
  const decoded = text
    .replaceAll('\n', '')
    .replace(
      /\\(x..|.)/g,
      (_, code: string) => named[code] ?? String.fromCharCode(parseInt(code.slice(1), 16)),
    );
  return Buffer.from(decoded, 'latin1');
}

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

function readCase(path: string): Case {
  const refusal = (problem: string): InputError =>
    new InputError(`${displayPath(path)}: ${problem}`);
  const text = readTextFile(path)!.replace(/\r\n?/g, '\n');
  const [head = '', ...parts] = text.split(/^(---|===) (.*\S) *(?:\n|$)/m);
  const [about = '', ...notes] = linesOf(head);
  const result: Case = { name: basename(path, '.txt'), about, notes, files: {}, answer: {} };
  for (let index = 0; index < parts.length; index += 3) {
    const [marker, title = '', body = ''] = parts.slice(index, index + 3);
    const section = SECTIONS.find((one) => one === title);
    const file = normalizePath(title.replace(/ \(bytes\)$/, ''));
    if (marker === '===' ? section && result.answer[section] : Object.hasOwn(result.files, file))
      throw refusal(`"${marker} ${title}" is there twice.`);
    if (marker === '===' && section) result.answer[section] = linesOf(body);
    else if (marker === '===')
      throw refusal(`unknown section "${title}".${didYouMean(title, SECTIONS)}`);
    else if (leavesFolder(file)) throw refusal(`the file "${title}" leaves the case.`);
    else result.files[file] = title.endsWith(' (bytes)') ? unescapeBytes(body) : body;
  }
  if (!result.answer.edges === !result.answer.unparsed)
    throw refusal('a case needs exactly one of "=== edges" and "=== unparsed".');
  return result;
}

/** Each `.txt` file of a folder. Having none is an error, since no case could then fail. */
export function readCases(folder: string): Case[] {
  const names = readFolder(resolveFolder(folder))
    .map(({ name }) => name)
    .filter((name) => name.endsWith('.txt'));
  if (names.length === 0) throw new InputError(`${folder} has no case. Add one as a .txt file.`);
  return names.sort(compareText).map((name) => readCase(join(folder, name)));
}

/** A graph in the words of a case. */
export function toAnswer({ edges, diagnostics }: Pick<Graph, 'edges' | 'diagnostics'>): Answer {
  return {
    edges: edges.map((one) => `${one.source} -> ${one.target} ${one.relation} ${one.provenance}`),
    sites: edges.flatMap(({ source, target, sites }) =>
      sites.map(
        (site) => `${describePlace(source, site)} -> ${target}${site.optional ? ' optional' : ''}`,
      ),
    ),
    diagnostics: diagnostics.map((one) => `${describePlace(one.file, one)} ${one.kind}`),
  };
}
