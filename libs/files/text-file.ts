import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { count, InputError } from '../model/index.js';
import { displayPath, readBytes, statIfPresent } from './disk.js';

export class ConflictMarkerError extends InputError {
  override name = 'ConflictMarkerError';
}

const SIZE_VARIABLE = 'FIXTURE_ORACLE_MAX_CONFIG_BYTES';
const DEFAULT_MAX_BYTES = 64 * 1024 * 1024;

/** A positive whole number from the environment. */
export function numberFromEnvironment(name: string, fallback: number): number {
  const text = process.env[name];
  if (!text) return fallback;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`${name} must be a whole number above 0, but it is "${text}".`);
}

const encodingOf = (bytes: Uint8Array): string => getBOMEncoding(bytes) ?? 'utf-8';

/** Decodes UTF-8, or what the byte order mark says. A byte that is not valid becomes U+FFFD. */
export function decodeLeniently(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** Decodes UTF-8, or what the byte order mark says, and refuses anything else. */
export function decodeText(
  bytes: Uint8Array,
  label: string,
  remedy = 'Save the file as UTF-8.',
): string {
  const encoding = encodingOf(bytes);
  const refusal = (sign: string, problem: string): InputError => {
    const text = decodeLeniently(bytes);
    const { line } = positionAt(text, text.indexOf(sign));
    return new InputError(`${label}:${line}: ${problem}. ${remedy}`);
  };
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal('\uFFFD', `the text is not valid ${encoding.toUpperCase()}`);
  }
  if (!text.includes('\0')) return text;
  throw refusal(
    '\0',
    'the text has a null character, as UTF-16 with no byte order mark and UTF-32 do',
  );
}

export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

/** git can be told to use another length than 7. Only a whole set of such markers counts. */
function findOtherMarker(text: string): RegExpExecArray | undefined {
  const opening = /^(<+) /m.exec(text);
  const has = (pattern: string): boolean => new RegExp(pattern, 'm').test(text);
  const size = opening?.[1]!.length;
  return opening && has(`^={${size}}$`) && has(`^>{${size}} `) ? opening : undefined;
}

/** Old Mac line ends, which the parsers of YAML and TOML do not know. Every offset stays. */
export const withoutLoneCr = (text: string): string => text.replace(/\r(?!\n)/g, '\n');

export function refuseConflictMarkers(text: string, label: string): void {
  const marker = /^(<{7}|>{7})( |$)/m.exec(text) ?? findOtherMarker(text);
  if (!marker) return;
  const { line } = positionAt(text, marker.index);
  throw new ConflictMarkerError(
    `${label}:${line}: the file has git conflict markers. Resolve the conflict, then run the command again.`,
  );
}

/** The text of a file that people edit, or `undefined` if there is none. */
export function readTextFile(path: string): string | undefined {
  const stats = statIfPresent(path);
  if (!stats) return undefined;
  const label = displayPath(path);
  if (!stats.isFile()) throw new InputError(`${label}: expected a file, but it is not one.`);
  const limit = numberFromEnvironment(SIZE_VARIABLE, DEFAULT_MAX_BYTES);
  if (stats.size > limit) {
    throw new InputError(
      `${label}: the file has ${count(stats.size, 'byte')} and the limit is ${count(limit, 'byte')}. Set ${SIZE_VARIABLE} to raise it.`,
    );
  }
  const text = decodeText(readBytes(path), label);
  refuseConflictMarkers(text, label);
  return text;
}
