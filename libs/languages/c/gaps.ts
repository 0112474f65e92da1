// Where a file may have edges that the compiler has not shown.
import { posix } from 'node:path';
import { globOf, innermostOf, type FileFacts } from '../../language/bridge/index.js';
import {
  compareText,
  folderOf,
  groupBy,
  normalizePath,
  uniqueBy,
  type Span,
} from '../../model/index.js';
import type { Choice, Sites } from './edges.js';
import type { Linker } from './linker.js';
import type { Names } from './names.js';
import type { FileTable } from './rows.js';

/** With `targets`, it is a blind spot, unless the file has an edge to each of them. */
interface Gap {
  offset: number;
  kind: string;
  name: string;
  message: string;
  targets?: string[];
}

const OTHER_BRANCH = 'To read that branch, change "defines" or "target" in oracle.config.json.';

function gapOfChoice({ offset, name, holders, by }: Choice): Gap {
  const message =
    by === 'build'
      ? `"${name}" has several bodies, and the build chooses one. Add the others to "exclude".`
      : `Which "${name}" is called depends on a template's arguments. Add the edges to "manualEdges", and the name to "allowUnread".`;
  return { offset, kind: 'ambiguous-name', name, message, targets: holders.map((one) => one.name) };
}

/** No setting can turn on what `#if 0` has turned off, unless an `#elif` is part of it. */
function isNeverRead({ text }: FileTable, { start, end }: Span): boolean {
  const lines = text.raw.slice(start, end);
  return /^#\s*if[ \t]+0[ \t]*(\/[/*]|[\r\n])/.test(lines) && !/#\s*elif/.test(lines);
}

export class Gaps {
  readonly #byName: Map<string, string[]>;
  readonly #linker: Linker;
  readonly #names: Names;

  constructor(visible: readonly string[], linker: Linker, names: Names) {
    this.#byName = groupBy(visible.toSorted(compareText), (file) => posix.basename(file));
    this.#linker = linker;
    this.#names = names;
  }

  factsOf(
    file: FileTable,
    { mentions, choices }: Sites,
    isShaken: boolean,
  ): Pick<FileFacts, 'diagnostics' | 'blindSpots'> {
    const reached = this.#linker.reachedFrom(file);
    const open = choices.map((one) => {
      const holders = one.holders.filter((holder) => one.by === 'build' || !reached.has(holder));
      return gapOfChoice({ ...one, holders });
    });
    const linked = new Set([file.name, ...mentions.map(([target]) => target)]);
    const gaps = [...this.#ofIncludes(file), ...open, ...this.#ofNames(file, isShaken)]
      .map((gap) => ({ ...gap, targets: gap.targets?.filter((one) => !linked.has(one)).sort() }))
      .filter(({ targets }) => targets?.length !== 0)
      .sort((left, right) => left.offset - right.offset || compareText(left.name, right.name));
    const notes = uniqueBy(gaps, ({ message, targets }) => `${message}${targets?.join()}`).map(
      ({ offset, ...gap }) => ({ ...gap, line: file.text.lineAt(offset) }),
    );
    return {
      diagnostics: notes.flatMap(({ kind, line, message, targets }) =>
        targets ? [] : [{ kind, line, message }],
      ),
      blindSpots: notes.flatMap(({ targets, ...spot }) =>
        targets ? [{ ...spot, targets: targets.map(globOf) }] : [],
      ),
    };
  }

  /** The files that some list of folders would make a name lead to. */
  #fitting(from: FileTable, written: string): string[] {
    const name = normalizePath(written);
    const all = this.#byName.get(posix.basename(name)) ?? [];
    const beside = normalizePath(folderOf(from.name) + name);
    const ending = `/${name.replace(/^(\.\.\/)+/, '')}`;
    return all.includes(beside) ? [beside] : all.filter((one) => `/${one}`.endsWith(ending));
  }

  #ofIncludes(file: FileTable): Gap[] {
    const byOffset = groupBy(file.includes, ({ offset }) => offset);
    const isOff = innermostOf(file.dead.filter((range) => isNeverRead(file, range)));
    const directives = file.directives.filter(({ name }) => /^(include|import)/.test(name));
    return directives.flatMap(({ start: offset, rest, end }): Gap[] => {
      const seen = byOffset.get(offset) ?? [];
      const missing = seen.find(({ target }) => target === 'unknown');
      if (missing) return [this.#ofMissing(file, offset, missing.name)];
      if (seen.length > 0 || isOff(offset)) return [];
      const written = file.text.slice(rest, end);
      const name = /^["<]([^">]+)/.exec(written)?.[1];
      const message = `"${name ?? written}" is included in a branch that is off. ${OTHER_BRANCH}`;
      const targets = name ? this.#fitting(file, name) : [...this.#byName.values()].flat();
      return [{ offset, kind: 'dead-branch', name: name ?? written, message, targets }];
    });
  }

  #ofMissing(file: FileTable, offset: number, name: string): Gap {
    const targets = this.#fitting(file, name);
    const [first] = targets;
    if (first === undefined) {
      const message = `"${name}" is not in the fixture, nor a header of the system.`;
      return { offset, kind: 'missing-dependency', name, message };
    }
    const folder = first.slice(0, -normalizePath(name).length - 1) || '.';
    const remedy = /\\|\.\./.test(name)
      ? 'Mend the path, and write it with "/".'
      : `Add ${JSON.stringify(folder)} to "includePaths" in oracle.config.json.`;
    return {
      offset,
      kind: 'unresolved-import',
      name,
      message: `"${name}" is not found. ${remedy}`,
      targets,
    };
  }

  /** A name that the compiler has passed over may mean any function or variable of that name. */
  #ofNames(file: FileTable, isShaken: boolean): Gap[] {
    const isDead = innermostOf(file.dead);
    const isOff = innermostOf(file.dead.filter((range) => isNeverRead(file, range)));
    const defined = file.definedAt();
    const reached = this.#linker.reachedFrom(file);
    return [...file.names].flatMap(([offset, context]): Gap[] => {
      if (context !== 'code' || defined.has(offset) || isOff(offset)) return [];
      if (!(isShaken || isDead(offset))) return [];
      const meaning = this.#names.meaningAt(file, offset);
      if (meaning !== undefined && meaning !== 'callee') return [];
      const name = file.wordAt(offset);
      const holders = this.#linker.named(name).flatMap((entity) => {
        const { kind } = entity.definitions[0]!;
        const isInSight = entity.definitions.some((one) => reached.has(one.file));
        if (kind === 'class' || (kind !== 'function' && !isInSight)) return [];
        return this.#linker.link(entity).holders.map((one) => one.name);
      });
      const [kind, message] = isDead(offset)
        ? ['dead-branch', `"${name}" is named in a branch that is off. ${OTHER_BRANCH}`]
        : [
            'unresolved-name',
            `"${name}" is in code that does not compile. Add the headers that the diagnostics name, or set "defines".`,
          ];
      return [{ offset, kind, name, message, targets: [...new Set(holders)] }];
    });
  }
}
