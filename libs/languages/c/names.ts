// The definitions of a file, and the answer for each of its other names.
import {
  innermostOf,
  type FileFacts,
  type HelperAnswer,
  type Target,
} from '../../language/bridge/index.js';
import { compareText, remember, type Reason, type Role } from '../../model/index.js';
import { isCallable, type Linker } from './linker.js';
import type { Absent, Declared, Entity, FileTable, Use } from './rows.js';

type Meaning = Declared[] | 'external' | Reason;

const compareDeclared = (left: Declared, right: Declared): number =>
  compareText(left.file.name, right.file.name) ||
  left.offset - right.offset ||
  compareText(left.name, right.name);

const toTarget = ({ file, offset, name }: Declared): Target => [
  file.name,
  ...file.text.placeAt(offset),
  name,
];

const toTargets = (all: readonly Declared[]): Target[] =>
  all.toSorted(compareDeclared).map(toTarget);

/** Gives the name of the function or class around an offset. */
export function containersOf({ extents }: FileTable): (offset: number) => string | null {
  const around = innermostOf(
    extents
      .filter(({ definition: one }) => isCallable(one) || one.kind === 'class')
      .sort((left, right) => compareDeclared(left.definition, right.definition)),
  );
  return (offset) => around(offset)?.definition.name ?? null;
}

/** Whether `.`, `->` or `::` comes before. */
const isQualified = ({ text }: FileTable, offset: number): boolean =>
  /((?<!\.)\.|->|::)\s*(template\s+)?$/.test(text.raw.slice(Math.max(0, offset - 40), offset));

export class Names {
  readonly #linker: Linker;
  readonly #answers = new WeakMap<Declared[], HelperAnswer>();

  constructor(linker: Linker) {
    this.#linker = linker;
  }

  /** The units may disagree, and so may the places where a macro is used. */
  meaningAt(file: FileTable, offset: number): Meaning | undefined {
    const uses = file.uses.get(offset);
    if (!uses) return undefined;
    const meaningsOf = (some: Use[]): Meaning[] => [
      ...new Set(some.flatMap(({ entities }) => entities.map((one) => this.#meaningOf(one)))),
    ];
    const own = meaningsOf(uses.filter(({ binding }) => binding !== 'constructor'));
    const built = meaningsOf(uses.filter(({ binding }) => binding === 'constructor'));
    const meanings = own.length > 0 ? own : built;
    const lists = meanings.filter((one) => typeof one !== 'string');
    const isSet = uses.some(({ binding }) => binding === 'overloads');
    if (lists.length < meanings.length) {
      if (meanings.length === 1) return this.#checked(file, offset, meanings[0]!, uses);
      return isSet && lists.length > 0 ? 'shared' : 'conditional';
    }
    const isMixed = lists.some((list) => !list.some((one) => lists[0]!.includes(one)));
    if (isMixed && file.names.get(offset) === 'macro' && (!isSet || uses.length > 1))
      return 'conditional';
    const all = [...new Set([...lists, ...built.filter((one) => typeof one !== 'string')])];
    return this.#checked(file, offset, all.length === 1 ? all[0]! : [...new Set(all.flat())], uses);
  }

  factsOf(file: FileTable): Pick<FileFacts, 'definitions' | 'answers' | 'uses'> {
    const { text } = file;
    const containerAt = containersOf(file);
    const isDead = innermostOf(file.dead);
    const declared = [...file.definitions.values()].sort(compareDeclared);
    const definitions: FileFacts['definitions'] = declared.map((one) => {
      const bases = [...one.overrides].flatMap((base) =>
        typeof base === 'string' ? [] : this.#linker.link(base).targets,
      );
      const spelling = one.spelling || file.wordAt(one.offset);
      const overrides = toTargets([...new Set(bases)]);
      return [...text.placeAt(one.offset), spelling, one.name, one.kind, one.isLocal, overrides];
    });
    const indexes = new Map<HelperAnswer, number>();
    const uses: FileFacts['uses'] = [];
    const add = (offset: number, name: string, role: Role, answer: HelperAnswer): void => {
      const index = remember(indexes, answer, () => indexes.size);
      uses.push([...text.placeAt(offset), name, containerAt(offset), role, index]);
    };

    const taken = file.definedAt();
    for (const [offset, { defined, macro }] of file.parameters) {
      const [word, place] = [file.wordAt(offset), text.placeAt(defined)];
      const name = `${macro}.${word}`;
      if (offset === defined) definitions.push([...place, word, name, 'parameter', true]);
      else add(offset, word, 'read', { targets: [[file.name, ...place, name]] });
      taken.add(offset);
    }
    for (const offset of new Set([...file.names.keys(), ...file.uses.keys()])) {
      if (taken.has(offset)) continue;
      const isOpen = isDead(offset) || file.names.get(offset) === 'macro';
      const meaning =
        this.meaningAt(file, offset) ?? (isOpen ? 'conditional' : this.#unbound(file, offset));
      const roles = file.uses.get(offset)?.map(({ role }) => role) ?? [];
      add(offset, file.wordAt(offset), roles.sort()[0] ?? 'read', this.#toAnswer(meaning));
    }
    for (const [offset, name, answer] of includedBy(file)) add(offset, name, 'import', answer);
    return { definitions, answers: [...indexes.keys()], uses };
  }

  /** libclang shows nothing for a type that a using-declaration brings in, as `std::FILE` is. */
  #unbound(file: FileTable, offset: number): Meaning {
    const isStandard =
      file.text.raw.endsWith('std::', offset) &&
      this.meaningAt(file, offset - 'std::'.length) === 'external' &&
      !this.#linker.named(file.wordAt(offset)).some(({ symbol }) => symbol.startsWith('c:@N@std@'));
    return isStandard ? 'external' : isQualified(file, offset) ? 'receiver' : 'unbound';
  }

  #meaningOf(entity: Entity | Absent): Meaning {
    if (typeof entity === 'string') return entity === 'external' ? entity : 'callee';
    const { targets, isShared } = this.#linker.link(entity);
    if (targets.length > 0) return isShared && targets[0]!.kind !== 'module' ? 'shared' : targets;
    return isShared || entity.symbol.startsWith('c:@F@__') ? 'external' : 'unbound';
  }

  /** In a template, the types of a call's arguments can bring in functions that it does not see. */
  #checked(file: FileTable, offset: number, meaning: Meaning, uses: readonly Use[]): Meaning {
    const isOpen = uses.some(({ binding, role }) => binding === 'overloads' && role !== 'import');
    if (!isOpen || isQualified(file, offset)) return meaning;
    const seen = typeof meaning === 'string' ? [] : meaning;
    if (seen[0]?.kind === 'method') return meaning;
    const hasOthers = this.#linker
      .named(file.wordAt(offset))
      .some(({ definitions: [one] }) => one!.kind === 'function' && !seen.includes(one!));
    return hasOthers ? 'callee' : meaning;
  }

  #toAnswer(meaning: Meaning): HelperAnswer {
    if (typeof meaning === 'string') return meaning;
    return remember(this.#answers, meaning, () => ({ targets: toTargets(meaning) }));
  }
}

/** The name of an included file starts after its quote. One that a macro gives is not written. */
function includedBy({ includes, text }: FileTable): [number, string, HelperAnswer][] {
  return [...new Set(includes.map(({ offset }) => offset))].flatMap((offset) => {
    const [whole, name] =
      /^[^"<\r\n]*["<]([^">\r\n]+)/.exec(text.raw.slice(offset, offset + 2000)) ?? [];
    if (!name) return [];
    const end = offset + whole!.length;
    const found = includes.filter((one) => one.offset === offset).map(({ target }) => target);
    const files = found.flatMap((one) => (typeof one === 'string' ? [] : one.name));
    const targets = [...new Set(files)].sort(compareText).map((one): Target => [one, 0, 0]);
    const outside = found.includes('external') || whole!.includes('<') ? 'external' : 'unresolved';
    return [
      [
        end - name.length,
        text.slice(end - name.length, end),
        files.length > 0 ? { targets } : outside,
      ],
    ];
  });
}
