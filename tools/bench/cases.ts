// A case is a sentence, then its files after `--- path`, then its answer after `=== section`.
// In a file marked `(bytes)`, line breaks are ignored and \n, \r, \\ and \xNN are escapes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../libs/runner/index.js';

export interface Case {
  name: string;
  about: string;
  /** From a line "Needs Python 3.N." under the sentence. */
  oldestMinor: number;
  files: Record<string, string | Buffer>;
  /** `edges` or `unparsed`, and optionally `diagnostics`. */
  answer: Record<string, string[]>;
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

function parseCase(name: string, text: string): Case {
  const [head = '', ...parts] = text.split(/^(---|===) (.+)\n/m);
  const oldestMinor = Number(/^Needs Python 3\.(\d+)\./m.exec(head)?.[1] ?? 9);
  const result: Case = { name, about: head.split('\n')[0]!, oldestMinor, files: {}, answer: {} };
  for (let index = 0; index < parts.length; index += 3) {
    const [marker, title = '', body = ''] = parts.slice(index, index + 3);
    if (marker === '===') result.answer[title] = body.split('\n').filter(Boolean);
    else if (title.endsWith(' (bytes)')) result.files[title.slice(0, -8)] = unescapeBytes(body);
    else result.files[title] = body;
  }
  if (!result.answer.edges && !result.answer.unparsed) throw new Error(`${name} has no answer.`);
  return result;
}

export function readCases(language: string): Case[] {
  const folder = join(PACKAGE_ROOT, `tests/${language}-cases`);
  return readdirSync(folder)
    .sort()
    .map((file) => parseCase(file.replace(/\.txt$/, ''), readFileSync(join(folder, file), 'utf8')));
}
