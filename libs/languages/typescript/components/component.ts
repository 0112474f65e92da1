import type ts from 'typescript';
import type { SyntaxProblem } from '../../../language/index.js';
import { loadCompiler } from '../compiler.js';

export type Problem = Omit<SyntaxProblem, 'file'>;

/** A piece of a component's text. */
export interface Piece {
  start: number;
  text: string;
}

/** What a framework's own compiler finds in a component. */
export interface Parts {
  /** `lang` is as the script's tag gives it. */
  scripts: (Piece & { lang?: string })[];
  /** The code in its markup. */
  expressions: Piece[];
  /** The other names that its markup may take from its scripts, such as those of tags. */
  names: string[];
  /** The files that its blocks name with `src`. */
  linked: Piece[];
}

/** A framework. `Api` is the part of its compiler that is used. */
export interface Framework<Api = never> {
  extension: string;
  /** The npm package of the compiler, and the module in it. */
  packageName: string;
  entry: string;
  oldestMajor: number;
  /** The package that users install, which brings that one along. */
  product: string;
  read(api: Api, text: string): Promise<Parts | Problem> | Parts | Problem;
}

/** A component as TypeScript is shown it. */
export interface Component {
  /** Its scripts, each on the lines that it has in the file. */
  code: string;
  /** What makes its path that of a script of the right kind. No real file ends so. */
  suffix: string;
  /** The names that its markup may use. */
  uses: Set<string>;
  imports: { specifier: string; line: number; isDeferred: boolean }[];
}

const LANGS = new Map([
  ...['js', 'jsx', 'ts', 'tsx'].map((lang) => [lang, lang] as const),
  ['javascript', 'js'],
  ['typescript', 'ts'],
]);

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

export const lineIn = (text: string, offset: number): number =>
  text.slice(0, offset).split('\n').length;

export function toComponent(text: string, parts: Parts): Component | Problem {
  const { expressions, names, linked } = parts;
  const scripts = parts.scripts.toSorted((left, right) => left.start - right.start);
  const odd = scripts.find(({ lang = 'js' }) => !LANGS.has(lang));
  if (odd)
    return { line: lineIn(text, odd.start), message: `a script in "${odd.lang}" cannot be read` };
  const langs = scripts.map(({ lang = 'js' }) => LANGS.get(lang)).join(' ');

  let [code, end] = ['', 0];
  for (const script of scripts) {
    const gap = blank(text.slice(end, script.start));
    // One script must not run on into the next.
    code += (end > 0 ? gap.replace(/ $/, ';') : gap) + script.text;
    end = script.start + script.text.length;
  }
  const loadsIn = ({ start, text: own }: Piece): Component['imports'] =>
    (/import|require/.test(own)
      ? loadCompiler().preProcessFile(own, true, true).importedFiles
      : []
    ).map(({ fileName, pos }: ts.FileReference) => ({
      specifier: fileName,
      line: lineIn(text, start + pos),
      isDeferred: true,
    }));
  return {
    code,
    suffix: `\0.${langs.includes('ts') ? 'ts' : 'js'}${langs.includes('x') ? 'x' : ''}`,
    uses: new Set([
      ...names,
      ...expressions.flatMap((one) => one.text.match(/[\p{ID_Continue}$]+/gu) ?? []),
    ]),
    imports: [
      ...linked.map((one) => ({
        specifier: one.text,
        line: lineIn(text, one.start),
        isDeferred: false,
      })),
      ...expressions.flatMap(loadsIn),
    ],
  };
}
