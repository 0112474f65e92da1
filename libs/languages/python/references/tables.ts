// What the helper reads of one file's names. A row is a list, since a big tree has millions.
import * as z from 'zod';
import { fileScan, type ModuleName } from '../helper/answers.js';

/** The numbers of the bindings that a name can have at some point. */
export type Reach = readonly number[];

/** In a reach: the name may have no binding. */
export const UNBOUND = 0;
/** In a reach: an augmented assignment has changed the value. */
export const CHANGED = 1;

/** The first parameter of a method is an instance of the class with this number, or the class. */
export interface Receiver {
  class: number;
  isClass: boolean;
}

export interface FunctionDetails {
  decorators: number[];
  /** The parameters that can be given by name. */
  keywords: [key: string, binding: number][];
  first?: number;
  /** The one term that it always returns. */
  returns?: number;
  isProperty?: true;
}

/** `before` is what the module's own name was bound to until then. */
export type ImportDetails = ModuleName & { name?: string; before?: Reach };

type Row<Kind, Details> = [
  kind: Kind,
  name: string,
  line: number,
  column: number,
  container: number,
  /** 0 unless it is local. Each function, lambda and comprehension has a number of its own. */
  scope: number,
  details: Details,
];

/** A variable has the term of its value, or `null` if it is only annotated. */
export type DefinitionRow =
  | Row<'variable' | 'type', number | null>
  | Row<'field', number | null | (Receiver & { key: string; site: number })>
  | Row<'parameter', Receiver | 0>
  | Row<'function' | 'method', FunctionDetails>
  | Row<'class', number>;

export type ImportRow = Row<'import' | 'star', ImportDetails>;

export type BindingRow = DefinitionRow | ImportRow;

/**
 * An expression, as far as its meaning goes. A key is a name as it is looked up, so a private one
 * is mangled. The number of a term with a minus stands for a call of that term.
 */
export type Term =
  | [tag: 'opaque' | 'literal', name?: string]
  | [tag: 'global', name: string, key: string, reach: Reach, isBuiltIn: number]
  | [tag: 'local', name: string, key: string, reach: Reach, ifUnbound: number]
  | [tag: 'member' | 'keyword', name: string, key: string, of: number]
  | [tag: 'module', name: string, module: string, level: number]
  | [tag: 'loaded', name: string, module: string, callee: number]
  | [tag: 'imported', name: string, binding: number]
  | [tag: 'exported', name: string, key: string]
  | [tag: 'either', name: string, inClass: number, outside: number]
  | [tag: 'class', name: string, number: number]
  | [tag: 'type', name: string, of: number, callee: number]
  | [tag: 'instance', name: string, of: number]
  | [tag: 'super', name: string, callee: number, inClass: number, start?: number, self?: number];

export interface ClassRow {
  binding: number;
  decorators: number[];
  bases: number[];
  metaclass: number | null;
  members: [key: string, reach: Reach][];
  /** The keys that its body changes as data. `*` stands for all. */
  rewritten: string[];
}

export interface Tables {
  bindings: BindingRow[];
  terms: Term[];
  /** For each use of a name: its line, column, container, role and term. */
  sites: number[];
  /** The first is the top level. */
  containers: string[];
  classes: ClassRow[];
  /** The members that it assigns on other things than a receiver. A computed one has no key. */
  patches: [of: number, key: string | null][];
  /** What each name is bound to once the module has run. `*` stands for all other names. */
  globals: [key: string, reach: Reach][];
  all: { sure: string[]; maybe: string[]; isOpen: boolean } | null;
  rewritten: string[];
}

export const SITE_FIELDS = 5;

export const namesScan = fileScan.extend({
  // Checking each row would take longer than linking it.
  names: z.custom<Tables>((value) => Array.isArray((value as Tables | null)?.sites)).optional(),
  /** Why a file that parses has no names. */
  unscoped: z.object({ line: z.number(), message: z.string() }).optional(),
});

export type NamesScan = z.output<typeof namesScan>;
