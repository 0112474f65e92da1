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
  /** The scripts that have a scope of their own, and whose imports are never erased for their use. */
  apart?: Piece[];
  /** The code in its markup. A piece may be only the start or the end of an expression. */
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
  /** Its other scripts, and the code in its markup that may load a file, each on its own lines. */
  apart: string[];
  loaders: string[];
  /** The names that its markup may use as values. */
  uses: Set<string>;
  /** The files that its blocks name. */
  linked: { specifier: string; line: number }[];
}

const LANGS = new Map([
  ...['js', 'jsx', 'ts', 'tsx'].map((lang) => [lang, lang] as const),
  ['javascript', 'js'],
  ['typescript', 'ts'],
]);

const LAST_COMMENT = /\/\/[^\n'"`]*$/;

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

export const lineIn = (text: string, offset: number): number =>
  text.slice(0, offset).split('\n').length;

/** The names in an expression, less those of members and of types. */
function valuesIn({ text }: Piece): string[] {
  const is = loadCompiler();
  const names: string[] = [];
  const visit = (node: ts.Node): void => {
    if (is.isIdentifier(node)) names.push(node.text);
    else if (is.isPropertyAccessExpression(node)) visit(node.expression);
    else if (!is.isTypeNode(node)) is.forEachChild(node, visit);
  };
  visit(is.createSourceFile('markup.ts', `(${text}`, is.ScriptTarget.Latest));
  return names;
}

export function toComponent(text: string, parts: Parts): Component | Problem {
  const { apart = [], expressions, names, linked } = parts;
  const scripts = parts.scripts.toSorted((left, right) => left.start - right.start);
  const odd = scripts.find(({ lang = 'js' }) => !LANGS.has(lang));
  if (odd)
    return { line: lineIn(text, odd.start), message: `a script in "${odd.lang}" cannot be read` };
  const langs = scripts.map(({ lang = 'js' }) => LANGS.get(lang)).join(' ');

  let [code, end] = ['', 0];
  for (const script of scripts) {
    const gap = blank(text.slice(end, script.start));
    // One script must not run on into the next.
    code += (end > 0 ? gap.replace(/ $/, ';') : gap) + script.text.replace(LAST_COMMENT, blank);
    end = script.start + script.text.length;
  }
  const onItsLine = ({ start, text: own }: Piece, head = ''): string =>
    '\n'.repeat(lineIn(text, start) - 1) + head + own;
  return {
    code,
    suffix: `\0.${langs.includes('ts') ? 'ts' : 'js'}${langs.includes('x') ? 'x' : ''}`,
    apart: apart.map((one) => onItsLine(one)),
    // Markup runs when the component is drawn, as the body of a function does.
    loaders: expressions
      .filter((one) => /import|require|glob|Worker/.test(one.text))
      .map((one) => onItsLine(one, '() => (')),
    uses: new Set([...names, ...expressions.flatMap(valuesIn)]),
    linked: linked.map((one) => ({ specifier: one.text, line: lineIn(text, one.start) })),
  };
}
