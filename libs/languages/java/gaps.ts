// What javac has not found, as diagnostics, and as blind spots where an edge may be lacking.
import { globOf, type FileFacts } from '../../language/bridge/index.js';
import { closure } from '../../model/index.js';
import { classesOf, filesBy, type Header } from './headers.js';

type GapKind =
  'library' | 'local' | 'unbound' | 'inherited' | 'member' | 'unread' | 'module' | 'taken';

export interface JavaFacts extends FileFacts {
  gaps?: [kind: GapKind, name: string, line: number][];
}

/** With `targets`, it is a blind spot. */
interface Note {
  kind: string;
  message: string;
  targets?: string[];
}

const ADD_JARS = 'Add the missing jars to "classPath" in oracle.config.json.';
const SET_ROOTS = 'If the build compiles them together, set "sourceRoots" in oracle.config.json.';

export class Gaps {
  readonly #named: Map<string, string[]>;
  readonly #inPackage: Map<string, string[]>;
  readonly #withMember: Map<string, string[]>;
  readonly #withType: Map<string, string[]>;
  readonly #modules: Map<string, string[]>;
  readonly #packages: Map<string, string>;
  readonly #linked: Map<string, Set<string>>;

  /** `headers` has those of the nodes. */
  constructor(headers: readonly Header[], said: readonly JavaFacts[]) {
    this.#named = filesBy(headers, classesOf);
    this.#inPackage = filesBy(headers, (one) => [one.package]);
    this.#withMember = filesBy(headers, ({ members }) => members);
    this.#withType = filesBy(headers, ({ types }) => types);
    this.#modules = filesBy(headers, ({ module }) => (module === null ? [] : [module]));
    this.#packages = new Map(headers.map((one) => [one.header, one.package]));
    this.#linked = new Map(
      said.map(({ file, mentions = [] }) => [file, new Set(mentions.map(([target]) => target))]),
    );
  }

  notesOf({ file, gaps = [] }: JavaFacts): Pick<FileFacts, 'diagnostics' | 'blindSpots'> {
    let reached: Set<string> | undefined;
    // A library names no class of the fixture, so a value has one only if a chain of edges leads there.
    const reach = (): Set<string> =>
      (reached ??= closure([file], (one) => this.#linked.get(one) ?? []));
    const notes = gaps.flatMap(([kind, name, line]) => {
      const note = this.#noteOn(file, kind, name, reach);
      return note ? [{ ...note, name, line }] : [];
    });
    return {
      diagnostics: notes.flatMap(({ kind, line, message, targets }) =>
        targets ? [] : [{ kind, line, message }],
      ),
      blindSpots: notes.flatMap(({ targets, ...spot }) =>
        targets ? [{ ...spot, targets: targets.map(globOf) }] : [],
      ),
    };
  }

  #noteOn(file: string, kind: GapKind, name: string, reach: () => Set<string>): Note | undefined {
    const unlinked = (files: readonly string[] = []): string[] =>
      files.filter((one) => one !== file && !this.#linked.get(file)?.has(one));
    switch (kind) {
      case 'library':
        return {
          kind: 'missing-dependency',
          message: `"${name}" is not in the fixture, nor on its "classPath".`,
        };
      case 'local': {
        const starts = name.split('.').map((_, at, parts) => parts.slice(0, at + 1).join('.'));
        const holders = starts.flatMap((start) => this.#named.get(start) ?? []);
        const targets = unlinked([...holders, ...(this.#inPackage.get(name) ?? [])]);
        const message =
          targets.length > 0
            ? `"${name}" is in the fixture, but out of this file's sight, or there twice. ${SET_ROOTS}`
            : `"${name}" is not found, though its package is in the fixture. If the build generates it, add it to "allowUnread".`;
        return { kind: 'unresolved-import', message, targets };
      }
      case 'unbound':
      case 'inherited': {
        const own = this.#packages.get(file);
        const targets = unlinked(this.#named.get(own ? `${own}.${name}` : name));
        const message = `"${name}" is in this package, but out of this file's sight, or there twice. ${SET_ROOTS}`;
        if (targets.length > 0) return { kind: 'unresolved-name', message, targets };
        return kind === 'unbound'
          ? { kind: 'unresolved-name', message: `"${name}" is not found.` }
          : undefined;
      }
      case 'member':
      case 'unread': {
        const targets = unlinked([
          ...(this.#withMember.get(name) ?? []).filter((one) => reach().has(one)),
          ...((kind === 'unread' && this.#withType.get(name)) || []),
        ]);
        const message = `"${name}" may be declared in the fixture, but a class that would tell is not found. ${ADD_JARS}`;
        return targets.length > 0 ? { kind: 'unknown-member', message, targets } : undefined;
      }
      case 'module': {
        const message = `Several files declare the module "${name}". Add all but one to "exclude".`;
        return { kind: 'ambiguous-name', message, targets: unlinked(this.#modules.get(name)) };
      }
      case 'taken': {
        const message = `The JDK has a package "${name}" too, and javac prefers that one. Rename the package.`;
        return { kind: 'unresolved-import', message, targets: [...this.#packages.keys()] };
      }
    }
  }
}
