// The definitions of the fixture. Several programs may hold a file, and all get the same objects.
import type ts from 'typescript';
import { remember, type Definition, type FileNames, type Written } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { declarationOf, kindOf, spellingOf } from './declarations.js';
import { locatorOf, type Locator } from './places.js';
import { Scopes } from './scopes.js';
import type { Trees } from './trees.js';

const is = loadCompiler();

interface Entry {
  names: FileNames;
  /** The file's text, where the compiler was shown another. */
  text?: string;
  locate?: Locator;
  byOffset: Map<number, Definition>;
}

export class Definitions {
  readonly scopes = new Scopes();
  readonly #trees: Trees;
  readonly #entries = new Map<string, Entry>();

  constructor(trees: Trees) {
    this.#trees = trees;
  }

  /** Only a file that is added has definitions. */
  add(file: string, text?: string): void {
    const place = { file, line: 1, column: 1 };
    const own: Definition = {
      id: '',
      name: file,
      spelling: '',
      kind: 'module',
      isLocal: false,
      ...place,
    };
    const names = { file, definitions: [own], uses: [] };
    this.#entries.set(file, { names, text, byOffset: new Map() });
  }

  all(): FileNames[] {
    return [...this.#entries.values()].map(({ names }) => names);
  }

  namesIn(file: string | undefined): FileNames | undefined {
    return this.#entries.get(file ?? '')?.names;
  }

  moduleOf(file: string | undefined): Definition | undefined {
    return this.namesIn(file)?.definitions[0];
  }

  /** A name and its position, if its file is read. */
  written(name: ts.Node, source = name.getSourceFile()): Written | undefined {
    const entry = this.#entryOf(source);
    if (!entry) return undefined;
    const { start, text } = spellingOf(name, source);
    const { line, column } = (entry.locate ??= locatorOf(entry.text ?? source.text))(start);
    return { file: entry.names.file, line, column, name: text };
  }

  /** The definition that a name makes, if its file is read. It is listed when first asked for. */
  at(name: ts.Node, source = name.getSourceFile()): Definition | undefined {
    if (is.isSourceFile(name)) return this.moduleOf(this.#trees.fileOf(source));
    const entry = this.#entryOf(source);
    if (!entry) return undefined;
    return remember(entry.byOffset, name.end, () => {
      const { file, line, column, name: spelling } = this.written(name, source)!;
      const { path, isLocal } = this.scopes.ownerOf(name);
      const definition: Definition = {
        id: '',
        name: path ? `${path}.${spelling}` : spelling,
        spelling,
        kind: kindOf(declarationOf(name)),
        isLocal,
        file,
        line,
        column,
      };
      entry.names.definitions.push(definition);
      return definition;
    });
  }

  #entryOf(source: ts.SourceFile): Entry | undefined {
    return this.#entries.get(this.#trees.fileOf(source) ?? '');
  }
}
