// The helper's rows, gathered by file. A number that stands for a file, a definition or an entity
// is the index of its row in the same answer. Places count bytes.
import { ByteText } from '../../language/bridge/index.js';
import {
  InputError,
  remember,
  type DefinitionKind,
  type Role,
  type Span,
} from '../../model/index.js';
import type { Unit } from './units.js';

/** Where a name is: in code, in the body of a macro, or in another directive. */
export type Context = 'code' | 'macro' | 'condition';
type Binding = 'name' | 'macro' | 'constructor' | 'overloads';
type Need = 'call' | 'value' | 'overloads';
type Flag = 0 | 1;
type Placed<Tag, Rest extends unknown[]> = [Tag, file: number, offset: number, ...Rest];
type ErrorRow = [file: number, offset: number, message: string, category: string, option: string];

export type Row =
  | ['file', name: string]
  | ['names', file: number, offsetsAndContexts: (number | Context)[]]
  | Placed<'directive', [end: number, name: string, rest: number]>
  | Placed<'parameter', [defined: number, macro: string]>
  | Placed<'definition', [spelling: string, name: string, kind: DefinitionKind, isLocal: Flag]>
  | Placed<'extent', [end: number, definition: number]>
  | Placed<'include', [name: string, file: number]>
  | Placed<'use', [role: Role, binding: Binding, entities: number[]]>
  | Placed<'link', [need: Need, entities: number[]]>
  | Placed<'dead' | 'statement', [end: number]>
  | ['entity', symbol: string, definitions: number[], bodyAndItsFile: number[], isShared: Flag]
  | ['overrides', definition: number, entity: number]
  | ['shape', text: string]
  | ['unit', index: number, files?: number[], errors?: ErrorRow[]];

export type Absent = 'external' | 'unknown';

export interface Declared {
  file: FileTable;
  offset: number;
  /** Empty if a macro has put the name together. It is then placed at the use of that macro. */
  spelling: string;
  name: string;
  kind: DefinitionKind;
  isLocal: boolean;
  overrides: Set<Entity | Absent>;
}

export interface Body {
  definition: Declared;
  file: FileTable;
}

/** One thing, as one unit sees it. */
export interface Entity {
  /** Equal in the units that mean the same thing, or empty if no other unit can. */
  symbol: string;
  definitions: Declared[];
  body?: Body;
  /** A system header declares it. */
  isShared: boolean;
}

export interface Use {
  role: Role;
  binding: Binding;
  entities: (Entity | Absent)[];
}

export interface CompileError {
  file?: FileTable;
  offset: number;
  message: string;
  category: string;
  /** It is a warning in some versions, and the compiler understands the code. */
  isMild: boolean;
}

/** What all the units that include a file say of it. */
export class FileTable {
  readonly names = new Map<number, Context>();
  readonly definitions = new Map<string, Declared>();
  readonly directives: (Span & { name: string; rest: number })[] = [];
  readonly parameters = new Map<number, { defined: number; macro: string }>();
  readonly extents: (Span & { definition: Declared })[] = [];
  readonly includes: { offset: number; name: string; target: FileTable | Absent }[] = [];
  readonly uses = new Map<number, Use[]>();
  readonly links: { offset: number; need: Need; entities: (Entity | Absent)[] }[] = [];
  readonly dead: Span[] = [];
  readonly statement: Span[] = [];

  constructor(
    readonly name: string,
    readonly text: ByteText,
  ) {}

  /** The offsets of the names that define something. That of a destructor follows its `~`. */
  definedAt(): Set<number> {
    const written = [...this.definitions.values()].filter(({ spelling }) => spelling);
    return new Set(written.map(({ offset, spelling }) => offset + Number(spelling[0] === '~')));
  }

  wordAt(offset: number): string {
    const word = /[\w$\x80-\xff]*/y;
    word.lastIndex = offset;
    return this.text.slice(offset, offset + word.exec(this.text.raw)![0].length);
  }
}

export class Tables {
  readonly files = new Map<string, FileTable>();
  readonly entities: Entity[] = [];
  readonly units: { unit: Unit; files: FileTable[]; errors: CompileError[] }[] = [];
  shape = '';
  readonly #read: (file: string) => Buffer;

  constructor(read: (file: string) => Buffer) {
    this.#read = read;
  }

  /** Takes one answer. Lone headers come later, and must not change what the real units have shown. */
  add(rows: readonly Row[], units: readonly Unit[]): void {
    const settled = new Set<unknown>(this.files.values());
    const made: unknown[] = [];
    const get = <Made>(id: number): Made => made[id] as Made;
    const first = this.units.length;
    for (const row of rows) {
      const isLate = !/^(unit|definition)$/.test(row[0]) && settled.has(get(row[1] as number));
      made.push(isLate ? undefined : this.#take(row, get, units));
    }
    for (const one of this.units.slice(first)) {
      one.files = one.files.filter((file) => !settled.has(file));
      one.errors = one.errors.map((error) =>
        settled.has(error.file) ? { ...error, file: undefined } : error,
      );
    }
  }

  #take(row: Row, get: <Made>(id: number) => Made, units: readonly Unit[]): unknown {
    const orAbsent = <Made>(id: number): Made | Absent =>
      id >= 0 ? get<Made>(id) : id === -1 ? 'external' : 'unknown';
    const file = get<FileTable>(row[1] as number);
    switch (row[0]) {
      case 'file':
        return remember(
          this.files,
          row[1],
          () => new FileTable(row[1], new ByteText(this.#read(row[1]))),
        );
      case 'names':
        for (let at = 0; at < row[2].length; at += 2)
          file.names.set(row[2][at] as number, row[2][at + 1] as Context);
        return;
      case 'directive':
        return file.directives.push({ start: row[2], end: row[3], name: row[4], rest: row[5] });
      case 'parameter':
        return file.parameters.set(row[2], { defined: row[3], macro: row[4] });
      case 'definition': {
        const [, , offset, spelling, name, kind, local] = row;
        const known = remember(file.definitions, `${offset} ${name}`, (): Declared => {
          return { file, offset, spelling, name, kind, isLocal: local === 1, overrides: new Set() };
        });
        // Units come in any order, and may disagree.
        if (kind < known.kind) known.kind = kind;
        known.isLocal &&= local === 1;
        return known;
      }
      case 'extent':
        return file.extents.push({ start: row[2], end: row[3], definition: get(row[4]) });
      case 'include':
        return file.includes.push({ offset: row[2], name: row[3], target: orAbsent(row[4]) });
      case 'use': {
        const use = { role: row[3], binding: row[4], entities: row[5].map(orAbsent<Entity>) };
        return remember(file.uses, row[2], (): Use[] => []).push(use);
      }
      case 'link':
        return file.links.push({
          offset: row[2],
          need: row[3],
          entities: row[4].map(orAbsent<Entity>),
        });
      case 'dead':
      case 'statement':
        return file[row[0]].push({ start: row[2], end: row[3] });
      case 'entity': {
        const [, symbol, ids, [definition, holder], shared] = row;
        const entity: Entity = {
          symbol,
          definitions: ids.map(get<Declared>),
          isShared: shared === 1,
        };
        if (definition !== undefined)
          entity.body = { definition: get(definition), file: get(holder!) };
        this.entities.push(entity);
        return entity;
      }
      case 'overrides':
        return get<Declared>(row[1]).overrides.add(orAbsent(row[2]));
      case 'shape':
        return (this.shape = row[1]);
      case 'unit': {
        const [, index, files, errors = []] = row;
        const unit = units[index]!;
        if (!files)
          throw new InputError(
            `Clang cannot read ${unit.file} as ${unit.standard}. If it lacks that standard, choose a newer Clang. Otherwise add the file to "exclude".`,
          );
        return this.units.push({
          unit,
          files: files.map(get<FileTable>),
          errors: errors.map(([at, offset, message, category, option]) => {
            return { file: get(at), offset, message, category, isMild: option !== '' };
          }),
        });
      }
    }
  }
}
