// Follows an import through the exports of the fixture's files. It gives up wherever the checker
// has a rule of its own.
import type ts from 'typescript';
import { remember } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import type { Request } from '../resolver.js';
import { TYPE_ONLY } from './exports.js';
import type { Export } from './facts.js';
import type { Shelf } from './shelf.js';

const { SymbolFlags } = loadCompiler();

/** What the checker cannot resolve has every meaning. */
const UNKNOWN = SymbolFlags.All & ~SymbolFlags.ConstEnum;

/** A longer row of `export *` is left to the checker. */
const MOST_STARS = 200;

/** The flags of a symbol. It is null if syntax cannot tell. */
export type Meaning = ts.SymbolFlags | null;

interface Found {
  file: string;
  what: Export;
  /** An `export type *` is on the way. */
  isMasked?: boolean;
}

interface Table {
  names: Map<string, Found>;
  /** It may have more names. */
  isOpen: boolean;
}

export class Meanings {
  /** The members that the emit may replace with their values. */
  readonly constants = new Set<string>();
  /** The names that one module adds to another. */
  readonly augmented = new Set<string>();
  readonly #shelf: Shelf;
  readonly #ambient = new Set<string>();
  readonly #patterns: string[][] = [];
  #hasAugmentedValues = false;
  readonly #tables = new Map<string, Table>();
  readonly #followed = new Map<Found, Meaning>();

  constructor(shelf: Shelf, nodes: readonly string[]) {
    this.#shelf = shelf;
    for (const file of shelf.withNeeded(nodes)) {
      const { ambient, augments, constants } = shelf.imported(file)!.reach;
      for (const name of constants) this.constants.add(name);
      for (const name of ambient) this.#ambient.add(name);
      for (const { from, names, hasOnlyTypes } of augments) {
        if (shelf.targetOf(from, file) === undefined) continue;
        for (const name of names) this.augmented.add(name);
        this.#hasAugmentedValues ||= !hasOnlyTypes;
      }
    }
    for (const name of this.#ambient) if (name.includes('*')) this.#patterns.push(name.split('*'));
  }

  /** The module behind a name: a file, none, or null for one that `declare module` may give. */
  #moduleOf(request: Request, file: string): string | undefined | null {
    const { specifier } = request;
    if (this.#ambient.has(specifier)) return null;
    const fits = ([start, end]: string[]): boolean =>
      specifier.startsWith(start!) && specifier.endsWith(end!);
    return this.#shelf.targetOf(request, file) ?? (this.#patterns.some(fits) ? null : undefined);
  }

  /** What `file` gets if it imports an export, or the whole module. */
  of(from: Request, takes: string | undefined, file: string): Meaning {
    const meaning = this.#follow({ file, what: { from, takes, isTypeOnly: false } });
    if (meaning === null || !this.#hasAugmentedValues) return meaning;
    // An augmentation may have given a value to a type, under any of its names.
    const isDeclared = !(meaning & SymbolFlags.Alias);
    return isDeclared && meaning & SymbolFlags.Value & ~SymbolFlags.ConstEnum ? meaning : null;
  }

  /** A loop, since a chain of re-exports can be longer than the stack is deep. */
  #follow(first: Found): Meaning {
    const chain: Found[] = [];
    let next: Found | Meaning = first;
    while (next !== null && typeof next === 'object') {
      const step: Found = next;
      if (this.#followed.has(step)) next = this.#followed.get(step)!;
      else {
        // A chain that comes back here ends with this.
        this.#followed.set(step, null);
        chain.push(step);
        next = this.#step(step);
      }
    }
    for (const step of chain.reverse()) {
      const { what, isMasked } = step;
      if (next !== null && isMasked && next & (SymbolFlags.Value | TYPE_ONLY)) next = null;
      if (next !== null && what && typeof what === 'object' && what.isTypeOnly) next = TYPE_ONLY;
      this.#followed.set(step, next);
    }
    return next;
  }

  #step({ file, what }: Found): Found | Meaning {
    if (what === null || typeof what === 'number') return what;
    const module = this.#moduleOf(what.from, file);
    if (module === undefined) return UNKNOWN;
    if (module === null || !this.#shelf.imported(module)!.exports) return null;
    if (what.takes === undefined) return SymbolFlags.ValueModule;
    const { names, isOpen } = remember(this.#tables, module, () => this.#tableOf(module));
    const found = names.get(what.takes);
    // An interface that is added to a declaration gives it no value, and takes none.
    if (this.augmented.has(what.takes) && typeof found?.what !== 'number') return null;
    return found ?? (isOpen ? null : UNKNOWN);
  }

  /** The first of each name wins, as it does for the checker. */
  #tableOf(module: string): Table {
    const table: Table = { names: new Map(), isOpen: false };
    const seen = new Set<string>();
    const visit = (file: string | null, depth: number, isMasked: boolean): void => {
      if (table.isOpen || (file !== null && seen.has(file))) return;
      const exports = file === null ? undefined : this.#shelf.imported(file)!.exports;
      if (file === null || !exports || depth > MOST_STARS) return void (table.isOpen = true);
      seen.add(file);
      for (const [name, what] of exports.named)
        if (!table.names.has(name) && (depth === 0 || name !== 'default'))
          table.names.set(name, { file, what, isMasked });
      table.isOpen = exports.isOpen;
      for (const { from, isTypeOnly } of exports.stars) {
        const next = this.#moduleOf(from, file);
        if (next !== undefined) visit(next, depth + 1, isMasked || isTypeOnly);
      }
    };
    visit(module, 0, false);
    return table;
  }
}
