// What one file says, read from its own text and options. It is plain data, so it can be cached.
import type ts from 'typescript';
import type { Site } from '../../../model/index.js';
import type { ProvenanceName } from '../provenances.js';
import type { Request } from '../resolver.js';

export type RequestOf = (specifier: ts.StringLiteralLike) => Request;

/** How a file uses a name that it imports. */
export type Use =
  /** The file never names it, or a component's markup does. */
  | { as: 'nothing' }
  /** If it is seen only in front of a dot, `member` is what follows. */
  | { as: 'value'; member?: string }
  /** Nothing that runs names it. A type does, if it has one of these meanings. */
  | { as: 'type'; meanings: ts.SymbolFlags }
  /** It is the type of something decorated, which the emit writes out. */
  | { as: 'metadata' }
  | { as: 're-export' }
  /** If it is a value, only the checker knows whether it is used. */
  | { as: 'unsure' }
  /** It is declared again, or has a modifier, so it may count even if it is a type. */
  | { as: 'more' };

export interface Binding {
  /** The export. None stands for the whole module. */
  takes?: string;
  use: Use;
}

/** A place that names another file. Its provenance holds unless the compiler erases it. */
export interface Naming extends Site<ProvenanceName>, Request {
  /** A declaration brings its module into the program, unless it is in a piece that none holds. */
  by?: 'declaration' | 'piece' | 'jsx';
  /** It is erased unless one of these is needed. `index` is its place among the statements. */
  erasable?: { index: number; bindings: Binding[] };
}

/** A `/// <reference>` line. */
export interface Directive extends Request {
  to: 'path' | 'types';
  line: number;
}

/** An export that comes from another module. */
export interface Passed {
  from: Request;
  takes?: string;
  isTypeOnly: boolean;
}

/** The flags of a declaration, or where an export comes from. It is null if syntax cannot tell. */
export type Export = ts.SymbolFlags | Passed | null;

export interface Exports {
  named: [string, Export][];
  stars: Passed[];
  /** The compiler may see more, as it does in JavaScript and in a declaration file. */
  isOpen: boolean;
}

/** What a file declares for others that do not import it. */
export interface Reach {
  /** The names and patterns of its ambient modules. */
  ambient: string[];
  augments: { from: Request; names: string[]; hasOnlyTypes: boolean }[];
  /** Its constant enums, and the namespaces around them. */
  constants: string[];
}

/** What was looked up, with no other file in view, to tell which calls load a file. */
export interface Lookups {
  names: string[];
  /** Any other file might change an answer, as it may in a namespace. */
  isOpen: boolean;
}

export interface Sites {
  directives: Directive[];
  namings: Naming[];
  /** The lines of the loads whose name is computed. */
  computed: number[];
  globs: { line: number; callee: string; globs?: string[] }[];
}

export interface FileFacts extends Sites {
  lookups: Lookups;
  /** Absent for a script, for CommonJS and with `export =`. */
  exports?: Exports;
  reach: Reach;
  /** It can change what a name means in a file that does not import it. */
  isFelt: boolean;
  isUnbound: boolean;
}
