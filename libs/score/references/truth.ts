// The oracle's names, looked up by where a tool points.
import type { Naming } from '../../language/index.js';
import {
  comparePositions,
  type Definition,
  type FileNames,
  type NameIndex,
  type Position,
  type Use,
} from '../../model/index.js';
import type { Place } from './answers.js';
import type { SourceTexts } from './texts.js';

type Spot = Omit<Position, 'file'>;

/** A name that an answer can be on. A module has no spelling. */
export type Target = Position & Pick<Definition, 'spelling'>;

export const widthOf = (name: string): number =>
  /[\uD800-\uDBFF]/.test(name) ? [...name].length : name.length;

/** How many of the sorted items start before a spot. */
export function countBefore(items: readonly Spot[], spot: Spot): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (comparePositions(items[middle]!, spot) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The sorted items that start from one spot up to another. */
export const itemsBetween = <Item extends Spot>(
  items: readonly Item[],
  from: Spot,
  to: Spot,
): Item[] => items.slice(countBefore(items, from), countBefore(items, to));

/** Those whose name has the place in it. With no column, those on its line. */
function itemsAt<Item extends Spot>(
  items: readonly Item[],
  { line, column }: Omit<Place, 'file'>,
  nameOf: (item: Item) => string,
): Item[] {
  if (column === undefined)
    return itemsBetween(items, { line, column: 0 }, { line: line + 1, column: 0 });
  const last = items[countBefore(items, { line, column: column + 1 }) - 1];
  return last?.line === line && column < last.column + widthOf(nameOf(last)) ? [last] : [];
}

const MOST_HEAD_LINES = 500;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const BRACKETS = /\([^()]*\)/g;
const DECORATORS = /^(?:\s*(?:@[\p{ID_Continue}$.\0]+|(?:#|\/\/).*\n))*\s*/u;
const MODIFIERS = /^[\p{ID_Continue}$ \t.*'"`[]*$/u;

export class Truth {
  readonly names: ReadonlyMap<string, FileNames>;

  constructor(
    index: NameIndex,
    readonly texts: SourceTexts,
    readonly naming: Naming,
  ) {
    this.names = new Map(index.files.map((names) => [names.file, names]));
  }

  usesAt(place: Place): Use[] {
    return itemsAt(this.names.get(place.file)?.uses ?? [], place, ({ name }) => name);
  }

  /** The definitions that a place matches, the surest first. */
  definitionsAt(place: Place): Definition[] {
    const { definitions = [] } = this.names.get(place.file) ?? {};
    const { line, column } = place;
    const named = itemsAt(definitions, place, ({ spelling }) => spelling);
    const next =
      named.length > 0 || column === undefined
        ? []
        : itemsBetween(definitions, { line, column }, { line: Infinity, column: 0 }).slice(0, 2);
    return [...new Set([...named, ...next, ...definitions.slice(0, 1)])]
      .filter((one) => this.matches(place, one))
      .sort((left, right) => Number(!left.spelling) - Number(!right.spelling));
  }

  /** Whether a place is on a name, at the start of its declaration, or with no column on its line. */
  matches(place: Place, target: Target): boolean {
    const { file, line, column } = place;
    if (file !== target.file) return false;
    if (column === undefined) return line === target.line;
    if (line === target.line && column === target.column) return true;
    if (target.spelling === '') return this.#isAtTop({ file, line, column });
    if (comparePositions({ line, column }, target) < 0)
      return this.#startsDeclaration({ file, line, column }, target);
    const end = target.column + widthOf(target.spelling);
    if (line !== target.line || column < end) return line === target.line;
    // What is exported as the default may have no name, and then it starts after that word.
    return (
      target.spelling === 'default' &&
      /^\s+(async\s+)?$/.test(this.texts.slice(file, line, end, column))
    );
  }

  /** Some tools start a module after its first comments, but before its first name. */
  #isAtTop(spot: Position): boolean {
    const { definitions = [], uses = [] } = this.names.get(spot.file) ?? {};
    const isLater = (name?: Spot): boolean => !name || comparePositions(spot, name) < 0;
    return spot.column === 1 && isLater(uses[0]) && isLater(definitions[1]);
  }

  /** Only decorators, and then words such as `export async function` or `self.`, may come between. */
  #startsDeclaration(start: Position, name: Target): boolean {
    const { file, line, column } = name;
    const { texts } = this;
    if (line - start.line > MOST_HEAD_LINES) return false;
    const lines = [...texts.linesOf(file).slice(start.line - 1, line - 1)];
    lines.push(texts.slice(file, line, 1, column));
    lines[0] = [...lines[0]!].slice(start.column - 1).join('');
    let head = lines.join('\n').replace(STRINGS, '\0');
    if (!/^[ \t]*[^\s#/]|^[ \t]*$/.test(head)) return false;
    for (let before = ''; before !== head;) [before, head] = [head, head.replace(BRACKETS, '\0')];
    const words = head.replace(DECORATORS, '');
    const { definitions = [] } = this.names.get(file) ?? {};
    // It starts in the middle of another name, or of the declaration of one.
    const from = { line, column: column - widthOf(words) };
    return (
      MODIFIERS.test(words) &&
      !itemsBetween(definitions, from, name).some(({ spelling }) => spelling) &&
      !itemsAt(definitions, start, ({ spelling }) => spelling).length
    );
  }
}
