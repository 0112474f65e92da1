// go.mod and go.work, read as data.
import { displayPath, readTextFile } from '../../files/index.js';
import type { Sources } from '../../language/index.js';
import { folderAt, folderOf, InputError, ownIn } from '../../model/index.js';

/** One line that says something. In a block, it gets the block's verb. */
export interface Directive {
  verb: string;
  words: string[];
  line: number;
}

export interface Replacement {
  path: string;
  /** It replaces only this version. */
  version?: string;
  /** Set if it leads to a folder of the fixture. */
  folder?: string;
}

export interface Manifest {
  file: string;
  folder: string;
  directives: Directive[];
}

const WORD = /\/\/.*|"(?:\\.|[^"\\])*"|`[^`]*`|=>|[()]|(?:(?!\/\/|=>)[^\s()])+/g;

const unquote = (word: string): string =>
  word.startsWith('"') ? word.slice(1, -1).replace(/\\(["\\])/g, '$1') : word.replaceAll('`', '');

function refuse({ listing }: Sources, file: string, line: number, problem: string): never {
  throw new InputError(`${displayPath(listing.locate(file))}:${line}: ${problem}`);
}

/** What must follow each verb that is read. Any other verb changes no answer. */
const FORMS: Readonly<Record<string, [RegExp, string]>> = {
  module: [/^\S+$/, 'module example.com/shop'],
  go: [/^\d+\.\d+\S*$/, 'go 1.22'],
  require: [/^\S+\n\S+$/, 'require example.com/other v1.0.0'],
  replace: [/^\S+(\n\S+)?\n=>\n.+(\n\S+)?$/, 'replace example.com/other => ../other'],
  use: [/^.+$/, 'use ./shop'],
  ignore: [/^.+$/, 'ignore ./build'],
};

export function readManifest(sources: Sources, file: string): Manifest {
  const directives: Directive[] = [];
  let block: Omit<Directive, 'words'> | undefined;
  const lines = (readTextFile(sources.listing.locate(file)) ?? '').split(/\r\n?|\n/);
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    const found = (text.match(WORD) ?? []).filter((word) => !word.startsWith('//'));
    if (found.length === 0 || (!block && found[1] === '(' && found[2] === ')')) continue;
    if (block && found[0] === ')') block = undefined;
    else if (!block && found[1] === '(') block = { verb: found[0]!, line };
    else {
      const [verb = '', ...words] = [...(block ? [block.verb] : []), ...found.map(unquote)];
      const [form, example] = ownIn(FORMS, verb) ?? [];
      if (form && !form.test(words.join('\n')))
        refuse(sources, file, line, `expected a line such as "${example}".`);
      directives.push({ verb, words, line });
    }
  }
  if (block) refuse(sources, file, block.line, `the block of "${block.verb}" is never closed.`);
  if (file.endsWith('.mod') && directives.length > 0 && !directives.some(isVerb('module')))
    refuse(sources, file, 1, 'there is no line such as "module example.com/shop".');
  return { file, folder: folderOf(file), directives };
}

const isVerb = (wanted: string) => (one: Directive) => one.verb === wanted;

export const directivesOf = ({ directives }: Manifest, verb: string): Directive[] =>
  directives.filter(isVerb(verb));

/** The first word after a verb. */
export const valueOf = (manifest: Manifest, verb: string): string | undefined =>
  directivesOf(manifest, verb)[0]?.words[0];

export function replacementsIn(manifest: Manifest): Replacement[] {
  return directivesOf(manifest, 'replace').map(({ words }) => {
    const arrow = words.indexOf('=>');
    const isFolder = words.length === arrow + 2;
    return {
      path: words[0]!,
      version: arrow === 2 ? words[1] : undefined,
      folder: isFolder ? folderAt(manifest.folder, words[arrow + 1]!) : undefined,
    };
  });
}
