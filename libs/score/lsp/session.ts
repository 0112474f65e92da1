// The client's side of the Language Server Protocol, as far as asking for definitions needs it.
import { basename, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as lsp from 'vscode-languageserver-protocol';
import * as z from 'zod';
import { PACKAGE_NAME } from '../../files/index.js';
import type { KnownLanguage } from '../../language/index.js';
import { describePosition, ownIn } from '../../model/index.js';
import type { Place, Question } from '../references/answers.js';
import type { Encoding, SourceTexts } from '../references/texts.js';
import type { Connection } from './connection.js';

export interface Workspace {
  root: string;
  language: KnownLanguage;
  texts: SourceTexts;
  /** A path or a URI, as a file of the fixture if it is one. */
  toFile: (given: string) => string;
  settings?: Record<string, unknown>;
  initializationOptions?: Record<string, unknown>;
  noAnswer?: readonly string[];
}

const ENCODINGS: Encoding[] = ['utf-16', 'utf-8', 'utf-32'];

const CAPABILITIES: lsp.ClientCapabilities = {
  general: {
    positionEncodings: ENCODINGS,
    staleRequestSupport: { cancel: false, retryOnContentModified: [lsp.DefinitionRequest.method] },
  },
  window: { workDoneProgress: true },
  workspace: { configuration: true, workspaceFolders: true },
  textDocument: {
    synchronization: {},
    definition: { linkSupport: true },
  },
};

const ACKNOWLEDGED = [
  lsp.RegistrationRequest,
  lsp.UnregistrationRequest,
  lsp.WorkDoneProgressCreateRequest,
  lsp.ShowMessageRequest,
];

const range = z.object({ start: z.object({ line: z.int().min(0), character: z.int().min(0) }) });
const location = z.union([
  z.object({ uri: z.string(), range }),
  z.object({ targetUri: z.string(), targetSelectionRange: range }),
]);
const definitionAnswer = z.union([z.array(location), z.null(), location]);

const greeting = z.object({
  capabilities: z.object({ positionEncoding: z.enum(ENCODINGS).nullish() }),
});

/** A section is a key, or a path of keys with dots between. */
function sectionOf(settings: Record<string, unknown>, section?: string): unknown {
  const step = (value: unknown, key: string): unknown =>
    typeof value === 'object' && value ? ownIn(value as Record<string, unknown>, key) : undefined;
  if (!section) return settings;
  return step(settings, section) ?? section.split('.').reduce(step, settings) ?? null;
}

type Progress = { kind?: string; title?: string } | undefined;

export class Session {
  /** How often some work of the server's has begun or ended. */
  activity = 0;
  readonly #connection: Connection;
  readonly #workspace: Workspace;
  readonly #work = new Map<lsp.ProgressToken, string>();
  #onIdle: (() => void) | undefined;
  #encoding: Encoding = 'utf-16';
  #open: { file: string; uri: string } | undefined;

  constructor(connection: Connection, workspace: Workspace) {
    this.#connection = connection;
    this.#workspace = workspace;
  }

  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  async start(): Promise<void> {
    const connection = this.#connection;
    const { rpc } = connection;
    const { root, settings, initializationOptions } = this.#workspace;
    const workspaceFolders = [{ uri: pathToFileURL(root).href, name: basename(root) }];
    rpc.onRequest(lsp.ConfigurationRequest.type, ({ items }) =>
      items.map(({ section }) => sectionOf(settings ?? {}, section)),
    );
    rpc.onRequest(lsp.WorkspaceFoldersRequest.method, () => workspaceFolders);
    rpc.onRequest(lsp.ApplyWorkspaceEditRequest.type, () => ({ applied: false }));
    for (const { method } of ACKNOWLEDGED) rpc.onRequest(method, () => null);
    rpc.onUnhandledProgress(({ token, value }) => this.#follow(token, value as Progress));
    rpc.listen();

    const answer = await connection.request(lsp.InitializeRequest.method, {
      processId: process.pid,
      clientInfo: { name: PACKAGE_NAME },
      rootUri: workspaceFolders[0]!.uri,
      rootPath: root,
      workspaceFolders,
      capabilities: CAPABILITIES,
      initializationOptions,
    } satisfies lsp.InitializeParams);
    const { capabilities } = this.#read(greeting, answer, () => lsp.InitializeRequest.method);
    this.#encoding = capabilities.positionEncoding ?? 'utf-16';
    connection.notify(lsp.InitializedNotification.method, {});
    if (settings) connection.notify(lsp.DidChangeConfigurationNotification.method, { settings });
  }

  /** Waits until all the work that the server has reported is done. */
  async idle(): Promise<void> {
    if (!this.isBusy) return;
    await this.#connection.watch(
      () => `its work "${[...this.#work.values()].join('", "')}"`,
      () => new Promise<void>((resolve) => (this.#onIdle = resolve)),
    );
  }

  /** The last file is closed after this one is open, or the server might unload their project. */
  open(file: string): void {
    if (this.#open?.file === file) return;
    const { root, language, texts } = this.#workspace;
    const uri = pathToFileURL(join(root, file)).href;
    const languageId = language.naming?.languageIds?.[extname(file)] ?? language.name;
    this.#connection.notify(lsp.DidOpenTextDocumentNotification.method, {
      textDocument: { uri, languageId, version: 1, text: texts.textOf(file) },
    } satisfies lsp.DidOpenTextDocumentParams);
    this.closeFile();
    this.#open = { file, uri };
  }

  closeFile(): void {
    if (!this.#open) return;
    this.#connection.notify(lsp.DidCloseTextDocumentNotification.method, {
      textDocument: { uri: this.#open.uri },
    } satisfies lsp.DidCloseTextDocumentParams);
    this.#open = undefined;
  }

  /** Of a name in the open file. */
  async definitionsOf({ line, column, name }: Question): Promise<Place[]> {
    const { texts, toFile, noAnswer } = this.#workspace;
    const { file, uri } = this.#open!;
    const { method } = lsp.DefinitionRequest;
    const detail = (): string => `${name} at ${describePosition({ file, line, column })}`;
    const character = texts.toOffset(file, line, column, this.#encoding);
    const params: lsp.DefinitionParams = {
      textDocument: { uri },
      position: { line: line - 1, character },
    };
    const answer = await this.#connection.request(method, params, detail, noAnswer);
    const found = this.#read(definitionAnswer, answer, () => `${method} for ${detail()}`);
    return [found ?? []].flat().map((one) => {
      const [given, { start }] =
        'uri' in one ? [one.uri, one.range] : [one.targetUri, one.targetSelectionRange];
      const [file, line] = [toFile(given), start.line + 1];
      return { file, line, column: texts.toColumn(file, line, start.character, this.#encoding) };
    });
  }

  #read<Value>(schema: z.ZodType<Value>, answer: unknown, describe: () => string): Value {
    const result = schema.safeParse(answer);
    if (result.success) return result.data;
    return this.#connection.refuse(
      `answered ${describe()} with something that the protocol does not allow: ${JSON.stringify(answer)?.slice(0, 300)}`,
    );
  }

  #follow(token: lsp.ProgressToken, value: Progress): void {
    if (value?.kind === 'begin') this.#work.set(token, value.title ?? '');
    else if (value?.kind === 'end') this.#work.delete(token);
    else return;
    this.activity += 1;
    if (!this.isBusy) this.#onIdle?.();
  }
}
