// A case is a sentence, then its files after `--- path`, then its answer after `=== section`.
// In a file marked `(bytes)`, line breaks are ignored and \n, \r, \\ and \xNN are escapes.
import { join } from 'node:path';
import type { Graph } from '../../libs/graph/index.js';
import { cliJson } from './commands.js';
import { list, makeFolder, read, REPOSITORY, writeFiles, type Files } from './folders.js';

export interface Case {
  name: string;
  about: string;
  /** From a line "Needs Python 3.N." under the sentence. */
  oldestMinor: number;
  files: Files;
  /** `edges` or `unparsed`, and optionally `diagnostics`. */
  answer: Record<string, string[]>;
}

function unescapeBytes(text: string) {
  const named: Record<string, string> = { n: '\n', r: '\r', '\\': '\\' };
  const decoded = text
    .replaceAll('\n', '')
    .replace(
      /\\(x..|.)/g,
      (_, code) => named[code] ?? String.fromCharCode(parseInt(code.slice(1), 16)),
    );
  return Buffer.from(decoded, 'latin1');
}

function parseCase(name: string, text: string): Case {
  const [head, ...parts] = text.split(/^(---|===) (.+)\n/m);
  const oldestMinor = Number(/^Needs Python 3\.(\d+)\./m.exec(head)?.[1] ?? 9);
  const result: Case = { name, about: head.split('\n')[0], oldestMinor, files: {}, answer: {} };
  for (let index = 0; index < parts.length; index += 3) {
    const [marker, title, body] = parts.slice(index, index + 3);
    if (marker === '===') result.answer[title] = body.split('\n').filter(Boolean);
    else if (title.endsWith(' (bytes)')) result.files[title.slice(0, -8)] = unescapeBytes(body);
    else result.files[title] = body;
  }
  if (!result.answer.edges && !result.answer.unparsed) throw new Error(`${name} has no answer.`);
  return result;
}

export function readCases(language: string): Case[] {
  const folder = join(REPOSITORY, `tests/${language}-cases`);
  return list(folder).map((file) => parseCase(file.replace(/\.txt$/, ''), read(folder, file)));
}

/** Generates all cases in one run, as fixtures of one workspace. */
export async function runCases(cases: Case[], args: string[] = []) {
  const root = makeFolder({ 'nx.json': {} });
  for (const { name, files } of cases)
    writeFiles(join(root, name), { 'oracle.config.json': {}, ...files });
  const { results } = await cliJson(root, ['generate', '--strict', '--no-cache', ...args]);
  const errorOf = (name: string): string | undefined =>
    results.find(({ fixture }: { fixture: string }) => fixture === name).error;
  const textOf = (name: string) => read(root, '.oracle', name, 'oracle/graph.json');

  function answerOf({ name, answer }: Case) {
    const error = errorOf(name);
    if (error && !answer.unparsed) return { error };
    if (error)
      return {
        unparsed: [...error.matchAll(/^ {2}[^/]+\/(.+?):\d+: /gm)].map((match) => match[1]),
      };
    const { edges, diagnostics } = JSON.parse(textOf(name)) as Graph;
    return {
      edges: edges.map((one) => `${one.source} -> ${one.target} ${one.relation} ${one.provenance}`),
      diagnostics:
        answer.diagnostics && diagnostics.map((one) => `${one.file}:${one.line} ${one.kind}`),
    };
  }
  return { answerOf, errorOf, textOf };
}
