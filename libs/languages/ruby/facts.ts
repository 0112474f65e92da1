// What the helper says of Ruby itself, and of each file.
import type { FileFacts } from '../../language/bridge/index.js';
import type { Role } from '../../model/index.js';

export interface Library {
  /** The constants of each built-in module, inherited ones too. */
  core: Record<string, string[]>;
  /** What `require` finds in the standard library, if it is written in Ruby. */
  features: string[];
}

/** The index of the declaration whose body something is in. The top of a file has none. */
export type Scope = number | null | undefined;

/** What stands before `::`, or what a call goes to. A number is an index of the file's `constants`. */
export type Owner = number | 'top' | 'self' | 'computed';

export interface Declaration {
  /** A `singleton` is a `class << owner`. An `autoload` tells of a constant that another file defines. */
  kind: 'class' | 'module' | 'variable' | 'singleton' | 'autoload';
  name?: string;
  place?: [line: number, column: number];
  scope?: Scope;
  owner?: Owner;
  /** The offset from which on it exists. */
  start?: number;
  base?: Owner;
  /** The constant that it is assigned. */
  sameAs?: number;
  /** It is assigned a new class or module. */
  isMade?: boolean;
  /** Its body holds only classes and modules. */
  isWrapper?: boolean;
}

/** `offset` is null in a method or a block, which may run after the whole file has. */
export type Constant = [
  line: number,
  column: number,
  name: string,
  container: string | null,
  role: Role,
  scope: Scope,
  owner: Owner | null,
  offset: number | null,
  isPrefix: boolean,
];

export interface Load {
  verb: 'require' | 'require_relative' | 'load' | 'autoload';
  /** Null if it is computed. `./` starts one from the fixture's folder, and `/` one outside it. */
  path: string | null;
  line: number;
  container: string | null;
}

/** Folders that the code adds to `$LOAD_PATH`. */
export interface PathEdit {
  folders: string[];
  isFirst: boolean;
  line: number;
}

/** The lists are absent if the file does not parse. */
export interface RubyFacts extends FileFacts {
  loads?: Load[];
  pathEdits?: PathEdit[];
  declarations?: Declaration[];
  constants?: Constant[];
  /** In the order in which they take effect. */
  mixins?: [verb: 'include' | 'prepend' | 'extend', scope: Scope, owner: Owner, mixin: Owner][];
  /** The calls of `const_set`. A computed name is null. */
  setters?: [name: string | null, scope: Scope, owner: Owner][];
  /** Of a gemspec. */
  requirePaths?: string[];
}
