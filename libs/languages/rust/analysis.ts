// Asks rust-analyzer about each word of a file.
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import type {
  FullDocumentDiagnosticReport,
  Location,
  LocationLink,
  SemanticTokens,
} from 'vscode-languageserver-protocol';
import { countUpTo, innermostOf } from '../../language/bridge/index.js';
import { normalizePath, remember, type Span } from '../../model/index.js';
import { uriOf, type Server } from './server.js';
import { nearest, type Node, type Source, type Word } from './syntax.js';

/** With no source it is outside the fixture. With no offset it is the file, as a module. */
export interface Place {
  source?: Source;
  offset?: number;
}

export interface Name extends Omit<Word, 'around'> {
  /** What rust-analyzer takes it for, such as `method`. */
  type?: string;
  modifiers: readonly string[];
  /** The kinds of the three nodes around it, the nearest first, with spaces between. */
  path: string;
  /** In a `use` or a `mod`, in the rules of a macro, or in the tokens that a macro is given. */
  setting: 'import' | 'rules' | 'tokens' | 'attribute' | 'code';
  /** It is inside the body of a function. */
  isInBody: boolean;
  /** A `#[cfg]` has turned it off. */
  isOff: boolean;
  places: Place[];
  /** Of an item in the `impl` of a trait: the trait's own. */
  bases: Place[];
}

export interface Analysis {
  source: Source;
  isLinked: boolean;
  names: Name[];
}

const NO_NAME = /^(keyword|boolean|builtinAttribute|toolModule|deriveHelper|string|comment|formatSpecifier|escapeSequence)$/;
const IN_STRING = /^(variable|parameter|const|static|constParameter)$/;
const MOST_REQUESTS = 64;

function settingOf({ around }: Word): Name['setting'] {
  const { kind } = nearest(around, /^(USE|EXTERN_CRATE|MACRO_RULES|MACRO_DEF|MACRO_CALL|ATTR)$/)?.node ?? {};
  const [parent, item] = [around.outer!.node, around.outer!.outer?.node];
  const isModule = item?.kind === 'MODULE' && item.children!.every((one) => one.kind !== 'ITEM_LIST');
  if (kind === 'USE' || kind === 'EXTERN_CRATE' || isModule) return 'import';
  if (kind === 'ATTR') return 'attribute';
  return parent.kind !== 'TOKEN_TREE' ? 'code' : kind === 'MACRO_CALL' ? 'tokens' : 'rules';
}

export class Analyzer {
  readonly #server: Server;
  readonly #root: string;
  readonly #sources: ReadonlyMap<string, Source>;
  readonly #byUri = new Map<string, Source | undefined>();
  readonly #inTurn = pLimit(MOST_REQUESTS);

  /** `root` is the folder of the fixture's copy. */
  constructor(server: Server, root: string, sources: ReadonlyMap<string, Source>) {
    this.#server = server;
    this.#root = root;
    this.#sources = sources;
  }

  async analyze(source: Source, wantsBases: boolean): Promise<Analysis> {
    const textDocument = { uri: uriOf(join(this.#root, source.name)) };
    const ask = <Result>(method: string): Promise<Result> => this.#server.ask(method, { textDocument });
    const status = await ask<string>('rust-analyzer/analyzerStatus');
    if (!/^Crate: /m.test(status)) return { source, isLinked: false, names: [] };
    const [tree, tokens, { items }] = await Promise.all([
      ask<string>('rust-analyzer/viewSyntaxTree'),
      ask<SemanticTokens>('textDocument/semanticTokens/full'),
      ask<FullDocumentDiagnosticReport>('textDocument/diagnostic'),
    ]);
    const off = items.flatMap(({ code, range: { start, end } }): Span[] =>
      code === 'inactive-code'
        ? [{ start: source.offsetAt(start.line, start.character), end: source.offsetAt(end.line, end.character) }]
        : [],
    );
    const names = await this.#namesOf(source, JSON.parse(tree) as Node, tokens, innermostOf(off));
    const placesOf = async (method: string, { start }: Name): Promise<Place[]> => {
      const line = countUpTo(source.lineStarts, start) - 1;
      const position = { line, character: start - source.lineStarts[line]! };
      const found = await this.#inTurn(() =>
        this.#server.ask<Location[] | LocationLink[] | null>(method, { textDocument, position }),
      );
      return (found ?? []).map((one) => this.#toPlace(one as Location));
    };
    await Promise.all(
      names.map(async (name) => {
        const isDeclared = name.modifiers.includes('declaration') && name.setting !== 'import';
        if (name.isOff || name.setting === 'rules' || /^(unresolvedReference|builtinType|string)$/.test(name.type ?? '')) return;
        if (!isDeclared || name.type === 'namespace' || name.setting === 'tokens')
          name.places = await placesOf('textDocument/definition', name);
        if (isDeclared && wantsBases && name.modifiers.includes('trait'))
          name.bases = await placesOf('textDocument/declaration', name);
      }),
    );
    return { source, isLinked: true, names };
  }

  async #namesOf(source: Source, tree: Node, { data }: SemanticTokens, isOff: (offset: number) => unknown): Promise<Name[]> {
    const { tokenTypes, tokenModifiers } = await this.#server.legend;
    const classes = new Map<number, { end: number; type: string; modifiers: string[] }>();
    const lists = new Map<number, string[]>();
    for (let [at, line, column] = [0, 0, 0]; at < data.length; at += 5) {
      [line, column] = data[at] ? [line + data[at]!, data[at + 1]!] : [line, column + data[at + 1]!];
      const [start, bits] = [source.offsetAt(line, column), data[at + 4]!];
      const modifiers = remember(lists, bits, () => tokenModifiers.filter((_, bit) => (bits >> bit) & 1));
      classes.set(start, { end: start + data[at + 2]!, type: tokenTypes[data[at + 3]!]!, modifiers });
    }
    const starts = [...classes.keys()];
    return source.wordsIn(tree).flatMap((word): Name[] => {
      const { start, end, text, container, around } = word;
      const { type, modifiers = [] } = classes.get(start) ?? {};
      const kinds = [around.outer, around.outer?.outer, around.outer?.outer?.outer].map((one) => one?.node.kind);
      const name: Name = {
        ...{ start, end, text, container, type, modifiers, places: [], bases: [] },
        path: kinds.join(' '),
        setting: settingOf(word),
        isInBody: !!nearest(around, /^BLOCK_EXPR$/),
        isOff: !!isOff(start),
      };
      if (around.node.kind === 'STRING') {
        if (kinds[0] !== 'TOKEN_TREE') return [];
        // A format string holds names, as in "{count}".
        const held = starts.slice(countUpTo(starts, start), countUpTo(starts, end - 1)).flatMap((offset) => {
          const one = classes.get(offset)!;
          const inner = source.text.slice(offset, one.end);
          return IN_STRING.test(one.type) && !/^\d/.test(inner) ? [{ ...name, ...one, start: offset, text: inner }] : [];
        });
        return [{ ...name, type: 'string' }, ...held];
      }
      const isKeyword = around.node.kind.endsWith('_KW');
      if (isKeyword) return kinds[1] === 'PATH_SEGMENT' && (text !== 'self' || name.setting === 'import') ? [{ ...name, type: 'keyword' }] : [];
      const isOption = name.setting === 'attribute' && (!type || type === 'generic');
      return isOption || NO_NAME.test(type ?? '') || text === "'static" || text === "'_" ? [] : [name];
    });
  }

  #toPlace({ uri, range: { start } }: Location): Place {
    const source = remember(this.#byUri, uri, () =>
      this.#sources.get(normalizePath(relative(this.#root, fileURLToPath(uri)))),
    );
    // A keyword comes before any name, so only a module starts where its file does.
    const isFile = start.line === 0 && start.character === 0;
    return { source, offset: isFile ? undefined : source?.offsetAt(start.line, start.character) };
  }
}
