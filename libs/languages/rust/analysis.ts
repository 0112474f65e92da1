// Asks rust-analyzer what each name of a file means.
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import type {
  DocumentHighlight,
  FullDocumentDiagnosticReport,
  Location,
  Position,
  SemanticTokens,
} from 'vscode-languageserver-protocol';
import { innermostOf } from '../../language/bridge/index.js';
import { countUpTo, normalizePath, remember, type Span } from '../../model/index.js';
import { uriOf, type Server } from './server.js';
import type { Node, Source } from './syntax.js';
import { namesIn, type Name, type Place } from './words.js';

export interface Analysis {
  source: Source;
  isLinked: boolean;
  names: Name[];
}

type Ask = <Result>(method: string, name?: Name) => Promise<Result>;

const MOST_REQUESTS = 256;

const offsetOf = (source: Source, { line, character }: Position): number =>
  source.offsetAt(line, character);

const isDeclared = ({ modifiers, setting }: Name): boolean =>
  modifiers.includes('declaration') && setting !== 'import';

const isVariable = ({ type }: Name): boolean => type === 'variable' || type === 'parameter';

/** An item of a standard trait may be implemented in the fixture, and no other of the library is. */
const needsAsking = ({ isOff, setting, type = '', modifiers }: Name): boolean =>
  !isOff &&
  setting !== 'rules' &&
  !/^(unresolvedReference|builtinType|string)$/.test(type) &&
  (!modifiers.includes('defaultLibrary') || modifiers.includes('trait'));

/** The code that a `#[cfg]` has turned off. Asking is slow, so a file that has no such option is spared. */
async function findOff(source: Source, ask: Ask, hasTests: boolean): Promise<Span[]> {
  const { raw } = source.text;
  const text = hasTests ? raw.replace(/cfg\(test\)|#\[test\]/g, '') : raw;
  if (!/\bcfg\b|#\[(test|bench)\]/.test(text)) return [];
  const { items } = await ask<FullDocumentDiagnosticReport>('textDocument/diagnostic');
  return items
    .filter(({ code }) => code === 'inactive-code')
    .map(({ range }) => ({
      start: offsetOf(source, range.start),
      end: offsetOf(source, range.end),
    }));
}

/** One request finds all the uses of a variable. */
async function bindVariables(source: Source, names: readonly Name[], ask: Ask): Promise<void> {
  const variables = names.filter((one) => isVariable(one) && needsAsking(one));
  const uses = new Map(variables.flatMap((one) => (isDeclared(one) ? [] : [[one.start, one]])));
  const declared = variables.filter((one) => isDeclared(one) && one.setting === 'code');
  const found = await Promise.all(
    declared.map((one) => ask<DocumentHighlight[] | null>('textDocument/documentHighlight', one)),
  );
  for (const [at, { start }] of declared.entries())
    for (const { range } of found[at] ?? [])
      uses.get(offsetOf(source, range.start))?.places.push({ source, offset: start });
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

  async analyze(
    source: Source,
    { wantsBases, hasTests }: { wantsBases: boolean; hasTests: boolean },
  ): Promise<Analysis> {
    const textDocument = { uri: uriOf(join(this.#root, source.name)) };
    const positionOf = ({ start }: Name): Position => {
      const line = countUpTo(source.lineStarts, start) - 1;
      return { line, character: start - source.lineStarts[line]! };
    };
    const ask: Ask = (method, name) =>
      this.#inTurn(() =>
        this.#server.ask(method, { textDocument, position: name && positionOf(name) }),
      );
    if (!/^Crate: /m.test(await ask('rust-analyzer/analyzerStatus')))
      return { source, isLinked: false, names: [] };
    const [tree, tokens, off, legend] = await Promise.all([
      ask<string>('rust-analyzer/viewSyntaxTree'),
      ask<SemanticTokens>('textDocument/semanticTokens/full'),
      findOff(source, ask, hasTests),
      this.#server.legend,
    ]);
    const names = namesIn(
      source,
      JSON.parse(tree) as Node,
      { ...tokens, ...legend },
      innermostOf(off),
    );
    await bindVariables(source, names, ask);
    const placesOf = async (method: string, name: Name): Promise<Place[]> =>
      ((await ask<Location[] | null>(method, name)) ?? []).map((one) => this.#toPlace(one));
    const known = new Map<unknown, Promise<Place[]>>();
    const open = names.filter((one) => needsAsking(one) && one.places.length === 0);
    await Promise.all(
      open.map(async (name) => {
        const key = name.key ? `${name.type} ${name.key}` : name;
        if (!isDeclared(name) || name.type === 'namespace' || name.setting === 'tokens')
          name.places = await remember(known, key, () => placesOf('textDocument/definition', name));
        if (isDeclared(name) && wantsBases && name.modifiers.includes('trait'))
          name.bases = await placesOf('textDocument/declaration', name);
      }),
    );
    return { source, isLinked: true, names };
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
