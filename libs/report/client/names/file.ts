// One file's text and names, unpacked.
import { remember } from '../../../model/collections.js';
import { splitLines } from '../../../model/text.js';
import { LETTERS } from '../../../score/references/letters.js';
import { shrinkLine } from '../../../score/shrink-line.js';
import { NO_CHOICE, type Address } from '../address.js';
import { clipAround, offsetsIn } from '../clip.js';
import { toRows } from '../columns.js';
import type {
  AnswerData,
  DefinitionRow,
  Excerpt,
  FixtureData,
  Meaning,
  PlaceData,
  SourceData,
  SourceEntry,
  UseRow,
} from '../data.js';
import { unpack } from '../unpack.js';

export type Verdict = keyof typeof LETTERS;

export interface Name {
  line: number;
  column: number;
  name: string;
  /** Its index in `uses`, or else what it defines. */
  use?: number;
  defines?: string;
}

export interface Judgement extends Partial<AnswerData> {
  verdict: Verdict;
}

const VERDICTS = new Map<string, Verdict>(
  Object.entries(LETTERS).map(([verdict, letter]) => [letter, verdict as Verdict]),
);

export const isFault = (verdict?: Verdict): boolean =>
  verdict === 'wrong' || verdict === 'missed' || verdict === 'phantom';

/** The five ways in which a name is marked. */
export const markOf = (verdict: Verdict): string =>
  verdict === 'right' || isFault(verdict) ? verdict : 'unjudged';

export class SourceFile {
  readonly lines: string[];
  readonly uses: UseRow[];
  readonly #definitions: DefinitionRow[];
  #names?: Name[];

  constructor(
    readonly file: string,
    readonly data: SourceData,
  ) {
    this.uses = toRows(data.uses);
    this.#definitions = toRows(data.definitions);
    this.lines = splitLines(data.text.replace(/(\r\n?|\n)$/, ''));
  }

  /** In the order of the text. A use comes before a definition at the same place. */
  get names(): Name[] {
    return (this.#names ??= [
      ...this.uses.map(([line, column, name], use): Name => ({ line, column, name, use })),
      ...this.#definitions.map(([line, column, name, defines]) => ({
        line,
        column,
        name,
        defines,
      })),
    ].sort((left, right) => left.line - right.line || left.column - right.column));
  }

  chosenBy({ at, name }: Address): Name | undefined {
    return this.names.find(
      (one) => `${one.line}:${one.column}` === at && (name === undefined || name === one.name),
    );
  }

  /** `undefined` for a definition, and for a tool that is not scored on references. */
  judgement({ use }: Name, tool: string | undefined): Judgement | undefined {
    const own = this.data.verdicts.find((one) => one.tool === tool);
    if (!own || use === undefined) return undefined;
    return { verdict: VERDICTS.get(own.letters[use]!)!, ...own.answers[own.which[use]!] };
  }

  meaningOf(use: number): Meaning {
    const { targets, note } = this.data.meanings[this.uses[use]![4]]!;
    const toPlace = (target: PlaceData | number): PlaceData => {
      if (typeof target !== 'number') return target;
      const [line, column, name, label] = this.#definitions[target]!;
      return { file: this.file, line, column, name, label };
    };
    return { targets: targets.map(toPlace), note };
  }

  shrinkCommand(name: Name, tool: string | undefined): string | undefined {
    const { shrink } = this.data.verdicts.find((one) => one.tool === tool) ?? {};
    const canShrink = shrink && this.judgement(name, tool)?.canShrink;
    return canShrink ? shrinkLine(shrink, { ...name, file: this.file }) : undefined;
  }

  excerpt({ line, column = 1, name = '' }: Partial<Name> & { line: number }): Excerpt {
    const text = this.lines[line - 1] ?? '';
    const offsetOf = offsetsIn(text);
    const [before, ...rest] = clipAround(
      text,
      offsetOf(column),
      offsetOf(column + [...name].length),
    );
    return [before.trimStart(), ...rest];
  }
}

const opened = new WeakMap<SourceEntry, SourceFile>();

export function openEntry(entry: SourceEntry | undefined): SourceFile | undefined {
  const { packed, file } = entry ?? {};
  return packed ? remember(opened, entry!, () => new SourceFile(file!, unpack(packed))) : undefined;
}

export const openFile = ({ sources }: FixtureData, file?: string): SourceFile | undefined =>
  openEntry(sources.find((one) => one.file === file));

export const choiceOf = (file: string, { line, column, name }: Omit<Name, 'use'>): Address => ({
  ...NO_CHOICE,
  ...{ file, at: `${line}:${column}`, name },
});
