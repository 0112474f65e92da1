// Reads a compile_commands.json as data. Only the options that decide what a name means are kept.
import { posix } from 'node:path';
import { split } from 'shlex';
import * as z from 'zod';
import { displayPath, readJsonFile } from '../../files/index.js';
import { refuseIdleSetting } from '../../language/index.js';
import {
  compareText,
  folderOf,
  foldersAbove,
  groupBy,
  InputError,
  messageOf,
  normalizePath,
} from '../../model/index.js';
import { COMMANDS_FILE } from './places.js';
import type { CSources } from './settings.js';

const entrySchema = z
  .looseObject({
    directory: z.string(),
    file: z.string(),
    command: z.string().optional(),
    arguments: z.array(z.string()).optional(),
  })
  .refine((one) => one.command ?? one.arguments, 'needs "arguments" or "command".');

type Entry = z.output<typeof entrySchema>;

/** An option, with a path from the top of the fixture if it takes one. */
export type Option = [option: string, path?: string];

export interface Command {
  file: string;
  /** Absent if the end of the file's name decides. */
  isCpp?: boolean;
  standard?: string;
  options: Option[];
}

const WITH_VALUE = /^(-[IDUx]|-i(?:quote|system|dirafter|nclude(?!-pch)|macros)|--?std=)(.*)$/s;
const PLAIN =
  /^-(pthread|O[0-3sgz]?|f(no-)?(exceptions|rtti|ms-extensions|(un)?signed-char|char8_t|freestanding|blocks|gnu89-inline|operator-names|[pP][iI][cCeE]))$/;

const isAbsolute = (path: string): boolean => /^([/\\]|[A-Za-z]:)/.test(path);
const resolve = (base: string, path: string): string =>
  normalizePath(isAbsolute(path) ? path : `${base}/${path}`);

export function commandsFileOf(sources: CSources): string | undefined {
  const { config, listing } = sources;
  const given = config.compileCommands && normalizePath(config.compileCommands);
  const choices = given
    ? [given, posix.join(given, COMMANDS_FILE)]
    : [COMMANDS_FILE, `build/${COMMANDS_FILE}`];
  const found = choices.find((one) => one.endsWith(COMMANDS_FILE) && listing.files.includes(one));
  if (given && !found)
    refuseIdleSetting(sources, 'compileCommands', () => `"${given}" leads to no ${COMMANDS_FILE}.`);
  return found;
}

/** Where the fixture was when the file was written: the folder that fits the most entries. */
function findOldRoot(paths: readonly string[], files: ReadonlySet<string>): string | undefined {
  const fitting = paths.flatMap((path) =>
    foldersAbove(path).filter((folder) => files.has(path.slice(folder.length))),
  );
  return [...groupBy(fitting, String)].sort(
    ([left, ours], [right, theirs]) =>
      theirs.length - ours.length || left.length - right.length || compareText(left, right),
  )[0]?.[0];
}

function wordsOf(entry: Entry, label: string): string[] {
  const isOfWindows = /^[A-Za-z]:/.test(entry.directory);
  try {
    const line = isOfWindows ? entry.command?.replace(/\\(?!")/g, '/') : entry.command;
    return (entry.arguments ?? split(line!)).filter((word) => word !== '-Xclang');
  } catch (cause) {
    throw new InputError(`${label}: the command for ${entry.file}: ${messageOf(cause)}.`, {
      cause,
    });
  }
}

function readWords(
  words: readonly string[],
  toOwn: (path: string) => string | undefined,
): Omit<Command, 'file'> {
  const isCl = /(^|[/-])cl(\.exe)?$/i.test(normalizePath(words[0] ?? ''));
  const command: Omit<Command, 'file'> = { options: [] };
  if (words.slice(0, 2).some((word) => /^[^-].*\+\+[-\d.]*(\.exe)?$/.test(word)))
    command.isCpp = true;
  for (let at = 1; at < words.length; at += 1) {
    const word = isCl ? words[at]!.replace(/^\/(?=[IDU])/, '-') : words[at]!;
    const [, option, joined] = WITH_VALUE.exec(word) ?? [];
    const value = option ? joined || words[(at += 1)] : undefined;
    if (PLAIN.test(word)) command.options.push([word]);
    if (!option || !value) continue;
    if (option === '-x') command.isCpp = value.startsWith('c++');
    else if (option.endsWith('=')) command.standard = value;
    else if (/^-[DU]/.test(option)) command.options.push([option + value]);
    else if (toOwn(value) !== undefined) command.options.push([option, toOwn(value)]);
  }
  return command;
}

/** The commands for the fixture's own files, or `undefined` if it has no such file. */
export function readCommands(sources: CSources): Command[] | undefined {
  const file = commandsFileOf(sources);
  if (!file) return undefined;
  const path = sources.listing.locate(file);
  const label = displayPath(path);
  const entries = readJsonFile({ schema: z.array(entrySchema), whenEmpty: [] }, path)!;
  const files = new Set(sources.listing.files);
  const written = entries.filter(({ directory }) => isAbsolute(directory));
  const paths = written.map((one) => resolve(one.directory, one.file));
  const root = findOldRoot(paths, files) ?? '/fixture/';
  const commands = entries.flatMap((entry) => {
    const directory = resolve(root + folderOf(file), entry.directory);
    const toOwn = (given: string): string | undefined => {
      const full = `${resolve(directory, given)}/`;
      return full.startsWith(root) ? full.slice(root.length, -1) : undefined;
    };
    const own = toOwn(entry.file);
    if (own === undefined || !files.has(own)) return [];
    const words = wordsOf(entry, label);
    const hidden = words.find((word) => word.startsWith('@') && !word.endsWith('.modmap'));
    if (hidden)
      throw new InputError(
        `${label}: the command for ${own} has more options in ${hidden}, which is not read. Write them into the command.`,
      );
    return [{ file: own, ...readWords(words, toOwn) }];
  });
  if (commands.length === 0 && !sources.isPartial)
    throw new InputError(
      `${label}: no entry is about a file of the fixture. Write it again, or remove it.`,
    );
  return commands;
}
