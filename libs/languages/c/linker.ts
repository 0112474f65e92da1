// Joins the units as a linker would: a declaration in one means the body in another.
import { closure, groupBy, remember } from '../../model/index.js';
import type { Body, Declared, Entity, FileTable, Tables } from './rows.js';

export interface Linked {
  /** Its declarations and its body. */
  targets: Declared[];
  /** The files with a body that it may mean. Of several, the build chooses one. */
  holders: FileTable[];
  /** A system header declares it, so the library has a body too. */
  isShared: boolean;
}

export const isCallable = ({ kind }: Declared): boolean => kind === 'function' || kind === 'method';

const distinct = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

export class Linker {
  readonly #bySymbol: Map<string, Entity[]>;
  readonly #byName: Map<string, Entity[]>;
  readonly #linked = new Map<Entity, Linked>();
  readonly #reached = new Map<FileTable, Set<FileTable>>();

  constructor({ entities }: Tables) {
    const shared = entities.filter(({ symbol }) => symbol);
    this.#bySymbol = groupBy(shared, ({ symbol }) => symbol);
    this.#byName = groupBy(shared, ({ definitions }) => lastPart(definitions[0]?.name ?? ''));
  }

  link(entity: Entity): Linked {
    return remember(this.#linked, entity, () => {
      const group = this.#bySymbol.get(entity.symbol) ?? [entity];
      const all = group.flatMap(({ body }) => body ?? []);
      const isOne = all.every(({ definition }) => definition === all[0]!.definition);
      const bodies: Body[] = entity.body ? [entity.body] : all;
      return {
        targets: distinct([
          ...(isOne && !entity.isShared ? group : [entity]).flatMap(
            ({ definitions }) => definitions,
          ),
          ...bodies.map(({ definition }) => definition),
        ]),
        holders: distinct(bodies.map(({ file }) => file)),
        isShared: entity.isShared,
      };
    });
  }

  /** What any unit declares by that name, and another unit could mean. */
  named(name: string): readonly Entity[] {
    return this.#byName.get(name) ?? [];
  }

  /** A file, and all that chains of includes lead to from it. */
  reachedFrom(file: FileTable): ReadonlySet<FileTable> {
    return remember(this.#reached, file, () =>
      closure([file], ({ includes }) =>
        includes.flatMap(({ target }) => (typeof target === 'string' ? [] : target)),
      ),
    );
  }
}
