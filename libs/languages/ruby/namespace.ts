// A constant of the fixture, which may hold others.
import { remember } from '../../model/index.js';
import type { Declaration, Owner, RubyFacts, Scope } from './facts.js';

/** An expression in a file that stands for a class or a module. */
export interface Written {
  facts: RubyFacts;
  scope: Scope;
  owner: Owner;
}

export interface Site {
  facts: RubyFacts;
  declaration: Declaration;
}

export class Namespace {
  readonly members = new Map<string, Namespace>();
  /** Each declaration of it. One that is only named, as `A` is in `class A::B`, has none. */
  readonly sites: Site[] = [];
  readonly included: Written[] = [];
  readonly prepended: Written[] = [];
  /** The names that `const_set` gives it. Null stands for any. */
  readonly set = new Set<string | null>();
  /** If it is built into Ruby, the constants that it has there. */
  core?: ReadonlySet<string>;
  /** Ruby or a library has it too, or has it alone. */
  isOutside = false;
  #singleton: Namespace | undefined;

  /** It is a constant of `holder`. `attached` is given for the singleton class of another. */
  constructor(
    readonly holder?: Namespace,
    readonly attached?: Namespace,
  ) {}

  get singleton(): Namespace {
    return (this.#singleton ??= new Namespace(undefined, this));
  }

  /** Where it is defined. */
  get definitions(): Site[] {
    return this.sites.filter(({ declaration }) => declaration.place);
  }

  /** Nothing can be known of its own constants or its ancestors. */
  get isOpaque(): boolean {
    return !this.core && !this.attached && (this.isOutside || this.definitions.length === 0);
  }

  member(name: string): Namespace {
    return remember(this.members, name, () => new Namespace(this));
  }
}
