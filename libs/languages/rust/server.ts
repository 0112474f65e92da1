// A rust-analyzer that serves one fixture after another, and so reads the library only once.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node';
import {
  LSPErrorCodes,
  type InitializeResult,
  type SemanticTokensLegend,
} from 'vscode-languageserver-protocol';
import {
  batching,
  ChildError,
  describeEnding,
  quoteOutput,
  Scratch,
  startChild,
  type Child,
} from '../../process/index.js';
import type { Tools } from './toolchain.js';

/** It is told all that it needs, and runs nothing: no Cargo, build script or procedural macro. */
const SETTINGS = {
  cargo: { sysroot: null, cfgs: [], buildScripts: { enable: false } },
  cfg: { setTest: false },
  procMacro: { enable: false },
  checkOnSave: false,
  cachePriming: { enable: false },
  files: { watcher: 'client' },
  semanticHighlighting: { doc: { comment: { inject: { enable: false } } } },
};

const CAPABILITIES = {
  general: { positionEncodings: ['utf-8'] },
  workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: { diagnostic: {} },
  experimental: { serverStatusNotification: true },
};

const RETRIED: readonly number[] = [LSPErrorCodes.ContentModified, LSPErrorCodes.ServerCancelled];
const PAUSE_MS = 10;

export const uriOf = (path: string): string => pathToFileURL(path).href;

export class Server {
  isAlive = true;
  readonly legend: Promise<SemanticTokensLegend>;
  /** An empty folder, which stands in for the user's own settings. */
  readonly #home = new Scratch();
  readonly #child: Child;
  readonly #rpc: MessageConnection;
  readonly #versions = new Map<string, number>();
  readonly #ended: Promise<void>;
  #failure: ChildError | undefined;
  #project: object = { crates: [] };
  #isIdle = false;
  #timer: NodeJS.Timeout | undefined;
  #timedOutAfter: number | undefined;

  constructor({ analyzer }: Tools) {
    const { root } = this.#home;
    const nowhere = join(root, 'absent');
    const environment = {
      ...analyzer.environment,
      RUSTC: nowhere,
      CARGO: nowhere,
      XDG_CONFIG_HOME: root,
    };
    this.#child = startChild({ ...analyzer, args: [], environment });
    this.#rpc = createMessageConnection(
      new StreamMessageReader(this.#child.stdout),
      new StreamMessageWriter(batching(this.#child.stdin)),
    );
    this.#ended = this.#child.ended.then((ending) => {
      this.isAlive = false;
      const how = this.#timedOutAfter
        ? `gave no answer in ${this.#timedOutAfter} s. To wait longer, raise "limits": {"timeoutSeconds": …} in oracle.config.json`
        : describeEnding(ending);
      this.#failure = new ChildError(`rust-analyzer ${how}.${quoteOutput(ending.stderr)}`);
      this.#rpc.dispose();
      this.#home.remove();
    });
    const settings = (): object => ({ ...SETTINGS, linkedProjects: [this.#project] });
    this.#rpc.onRequest((method) => (method === 'workspace/configuration' ? [settings()] : null));
    this.#rpc.onNotification(
      'experimental/serverStatus',
      ({ quiescent }: { quiescent: boolean }) => {
        this.#isIdle = quiescent;
      },
    );
    this.#rpc.listen();
    const start = {
      processId: null,
      rootUri: uriOf(root),
      initializationOptions: settings(),
      capabilities: CAPABILITIES,
    };
    this.legend = this.ask<InitializeResult>('initialize', start).then(({ capabilities }) => {
      this.#tell('initialized', {});
      return capabilities.semanticTokensProvider!.legend;
    });
  }

  /** Ends the server if it gives no answer for that long while `work` lasts. */
  async watched<Result>(seconds: number, work: () => Promise<Result>): Promise<Result> {
    this.#timer = setTimeout(() => {
      this.#timedOutAfter = seconds;
      this.#child.kill();
    }, seconds * 1000);
    try {
      await this.legend;
      return await work();
    } finally {
      clearTimeout(this.#timer);
    }
  }

  async ask<Result>(method: string, params: object, isProgress = true): Promise<Result> {
    for (; ; await sleep(PAUSE_MS)) {
      try {
        const result = await this.#rpc.sendRequest<Result>(method, params);
        if (isProgress) this.#timer?.refresh();
        return result;
      } catch (cause) {
        if (cause instanceof ResponseError && RETRIED.includes(cause.code)) continue;
        if (this.isAlive && cause instanceof ResponseError && cause.code !== -32099)
          throw new ChildError(`rust-analyzer failed on ${method}: ${cause.message}`, { cause });
        await this.close();
        throw this.#failure!;
      }
    }
  }

  /** Replaces the crates, and waits until it knows the one at `root` and has read every file. */
  async load(project: object, root: string): Promise<void> {
    this.#project = project;
    this.#tell('workspace/didChangeConfiguration', { settings: null });
    const params = { textDocument: { uri: uriOf(root) } };
    const knows = async (): Promise<boolean> => {
      const status = await this.ask<string>('rust-analyzer/analyzerStatus', params, false).catch(
        (error: unknown) => {
          // It refuses a file that it has not read yet.
          if (this.isAlive) return '';
          throw error;
        },
      );
      return /^Crate: /m.test(status);
    };
    while (!((await knows()) && this.#isIdle)) await sleep(PAUSE_MS);
  }

  /** From now on it takes this text for the file. */
  show(path: string, text: string): void {
    const uri = uriOf(path);
    const version = (this.#versions.get(uri) ?? 0) + 1;
    this.#versions.set(uri, version);
    if (version === 1)
      this.#tell('textDocument/didOpen', {
        textDocument: { uri, version, languageId: 'rust', text },
      });
    else
      this.#tell('textDocument/didChange', {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      });
  }

  /** A path for a text that is in no crate. */
  get sparePath(): string {
    return join(this.#home.root, 'spare.rs');
  }

  async close(): Promise<void> {
    this.#child.kill();
    await this.#ended;
  }

  /** If the server has ended, the next request says so. */
  #tell(method: string, params: object): void {
    if (this.isAlive) this.#rpc.sendNotification(method, params).catch(() => {});
  }
}
