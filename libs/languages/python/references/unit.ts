// One file's tables, with an object for each thing that a name can lead to.
import { remember, type Definition, type Written } from '../../../model/index.js';
import { isPackageFile } from '../edges/layout.js';
import type { View } from '../edges/modules.js';
import {
  CHANGED,
  SITE_FIELDS,
  type BindingRow,
  type ClassRow,
  type DefinitionRow,
  type Reach,
  type Tables,
} from './tables.js';

export const ANY_NAME = '*';

/** A binding that defines its name. */
export interface Bound {
  is: 'bound';
  unit: Unit;
  row: DefinitionRow;
  definition: Definition;
}

export interface Class {
  unit: Unit;
  row: ClassRow;
  members: ReadonlyMap<string, Reach>;
  /** What its methods assign to their receiver. */
  fields: Map<string, Bound[]>;
}

export interface Module {
  is: 'module';
  /** The dotted name under which `view` finds it, and so its submodules. */
  name: string | undefined;
  view: View;
  /** A namespace package has none. */
  file: string | null;
  /** Absent if its names are not read. */
  unit?: Unit;
}

export const isRewritten = (keys: readonly string[], key: string): boolean =>
  keys.includes(ANY_NAME) || keys.includes(key);

export class Unit {
  readonly module: Module;
  readonly definition: Definition;
  /** By the number of the binding. An import has none. */
  readonly bound: (Bound | undefined)[];
  readonly classes: Class[];
  readonly globals: ReadonlyMap<string, Reach>;
  /** The terms that its top level uses, and so before other modules have run to their end. */
  readonly atLoad = new Set<number>();
  readonly listed: ReadonlySet<string>;

  constructor(
    readonly file: string,
    readonly view: View,
    readonly tables: Tables,
  ) {
    const isPackage = isPackageFile(file);
    const stem = isPackage ? [] : [file.replace(/^.*\/|\.\w+$/g, '')];
    const name = [...view.packageParts, ...stem].join('.') || '__init__';
    const place = { file, line: 1, column: 1 };
    this.definition = { id: '', name, spelling: '', kind: 'module', isLocal: false, ...place };
    const own = isPackage ? view.absolute({ module: '', level: 1 }) : undefined;
    this.module = { is: 'module', name: own, view, file, unit: this };
    this.globals = new Map(tables.globals);
    this.listed = new Set(tables.all?.sure);
    for (let at = 0; at < tables.sites.length; at += SITE_FIELDS)
      if (tables.sites[at + 2] === 0) this.atLoad.add(tables.sites[at + 4]!);
    this.classes = tables.classes.map((row) => ({
      unit: this,
      row,
      members: new Map(row.members),
      fields: new Map(),
    }));
    this.bound = tables.bindings.map((row, number) =>
      number > CHANGED ? this.#define(row) : undefined,
    );
  }

  #define(row: BindingRow): Bound | undefined {
    const [kind, spelling, line, column, container, scope] = row;
    if (kind === 'import' || kind === 'star') return undefined;
    const name = container ? `${this.tables.containers[container]}.${spelling}` : spelling;
    const { file } = this;
    const isLocal = scope > 0;
    const definition = { id: '', name, spelling, kind, isLocal, scope, file, line, column };
    const bound: Bound = { is: 'bound', unit: this, row: row as DefinitionRow, definition };
    const assigned = row[0] === 'field' && typeof row[6] === 'object' && row[6];
    if (assigned)
      remember(this.classes[assigned.class]!.fields, assigned.key, () => []).push(bound);
    return bound;
  }

  /** What a name is bound to once the module has run. */
  lastReach(key: string): Reach {
    return this.globals.get(key) ?? this.globals.get(ANY_NAME)!;
  }

  stepAt([, name, line, column]: BindingRow): Written {
    return { file: this.file, line, column, name };
  }
}
