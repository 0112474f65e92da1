// A language server's process. Whatever goes wrong with it becomes one error that names the request.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  createMessageConnection,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node';
import {
  ExitNotification,
  LogMessageNotification,
  LSPErrorCodes,
  ShowMessageNotification,
  ShutdownRequest,
} from 'vscode-languageserver-protocol';
import {
  batching,
  describeEnding,
  killFamily,
  startChild,
  type Child,
  type Command,
} from '../../process/index.js';
import { ToolError } from '../tool-error.js';

export interface Limits {
  /** For one answer. */
  timeoutSeconds: number;
  signal?: AbortSignal;
}

const OUTPUT_KEPT = 65_536;
const NOISE_KEPT = 500;
const FAREWELL_MS = 2000;
const LONGEST_PAUSE_MS = 500;

/** With these a server asks for the request again. */
const RETRIED: readonly number[] = [
  LSPErrorCodes.ContentModified,
  LSPErrorCodes.ServerCancelled,
  LSPErrorCodes.RequestCancelled,
];

export class Connection {
  readonly rpc: MessageConnection;
  readonly #name: string;
  readonly #limits: Limits;
  readonly #child: Child;
  readonly #reader: StreamMessageReader;
  /** What is being waited for, the oldest first. */
  readonly #waits = new Set<{ describe: () => string; stop: (error: unknown) => void }>();
  #output = '';
  #chunks: Buffer[] = [];
  #failure: { error: unknown } | undefined;
  #last = (): string => 'its start';
  #hasEnded = false;
  /** Why its last answer was asked for again. */
  #retried: string | undefined;

  constructor(name: string, command: Command, limits: Limits) {
    this.#name = name;
    this.#limits = limits;
    const child = (this.#child = startChild(command));
    child.stderr.on('data', (chunk: Buffer) => this.#log(chunk.toString()));
    child.stdout.on('data', (chunk: Buffer) => (this.#chunks = [...this.#chunks.slice(-3), chunk]));
    this.#reader = new StreamMessageReader(child.stdout);
    this.#reader.partialMessageTimeout = 0;
    this.rpc = createMessageConnection(
      this.#reader,
      new StreamMessageWriter(batching(child.stdin)),
    );
    this.#reader.onError(() => this.#refuseNoise());
    for (const { type } of [LogMessageNotification, ShowMessageNotification])
      this.rpc.onNotification(type.method, (params?: { message?: string }) =>
        this.#log(`${params?.message}\n`),
      );
    void child.ended.then((ending) => {
      this.#hasEnded = true;
      this.#fail('crash', (what) => `${describeEnding(ending)} during ${what}.`);
    });
    limits.signal?.addEventListener('abort', this.#abort);
    if (limits.signal?.aborted) this.#abort();
  }

  /** Waits for something that the server does, for no longer than the time-out. */
  watch<Result>(describe: () => string, start: () => Promise<Result>): Promise<Result> {
    const { timeoutSeconds } = this.#limits;
    const hang = (): void => {
      // Noise with no end to its header is taken for the start of a message, and never refused.
      this.#logNoise();
      this.#fail(
        'hang',
        (what) =>
          `did not finish ${what} in ${timeoutSeconds} s. ${this.#retried ?? 'To wait longer, raise its "timeout".'}`,
      );
    };
    return new Promise<Result>((resolve, stop) => {
      if (this.#failure) throw this.#failure.error;
      const wait = { describe, stop };
      const timer = setTimeout(hang, timeoutSeconds * 1000).unref();
      this.#waits.add(wait);
      this.#last = describe;
      const finish = (): void => {
        clearTimeout(timer);
        this.#waits.delete(wait);
      };
      start().then(
        (result) => (finish(), resolve(result)),
        (error: unknown) => {
          // Any other error is of a closed connection, and the end of the process explains that.
          if (!(error instanceof ResponseError)) return;
          this.#log(`${error.message}\n`);
          this.#fail('crash', () => `answered ${describe()} with the error ${error.code}.`);
          finish();
        },
      );
    });
  }

  /** An error whose message holds one of `noAnswer` gives `null`. */
  request(
    method: string,
    params: object | undefined,
    detail?: () => string,
    noAnswer: readonly string[] = [],
  ): Promise<unknown> {
    return this.watch(
      () => (detail ? `${method} for ${detail()}` : method),
      async () => {
        for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
          try {
            const answer = await this.rpc.sendRequest(method, ...(params ? [params] : []));
            this.#retried = undefined;
            return answer;
          } catch (error) {
            if (!(error instanceof ResponseError)) throw error;
            if (noAnswer.some((text) => error.message.includes(text))) return null;
            if (!RETRIED.includes(error.code)) throw error;
            this.#retried = `It kept answering with the error ${error.code}, "${error.message}".`;
            await sleep(pause);
          }
        }
      },
    );
  }

  /** It does not wait. If the server is gone, the next request says so. */
  notify(method: string, params?: object): void {
    const send = async (): Promise<void> =>
      this.rpc.sendNotification(method, ...(params ? [params] : []));
    send().catch(() => {});
  }

  /** For an answer that is not of the form that the protocol has. */
  refuse(problem: string): never {
    this.#fail('output', () => problem);
    throw this.#failure!.error;
  }

  /** A server that has given all its answers may end as it likes. It is ended in any case. */
  async close(): Promise<void> {
    const briefly = (work: Promise<unknown>): Promise<unknown> =>
      Promise.race([work.catch(() => {}), sleep(FAREWELL_MS, undefined, { ref: false })]);
    if (!this.#failure) {
      await briefly(this.request(ShutdownRequest.method, undefined));
      this.notify(ExitNotification.method);
      await briefly(this.#child.ended);
    }
    this.#stop(new Error('The connection is closed.'));
    await this.#child.ended;
    this.#limits.signal?.removeEventListener('abort', this.#abort);
  }

  readonly #abort = (): void => this.#stop(this.#limits.signal!.reason);

  #log(text: string): void {
    this.#output += text;
    if (this.#output.length > 2 * OUTPUT_KEPT) this.#output = this.#output.slice(-OUTPUT_KEPT);
  }

  /** What its last writes to standard output hold besides whole messages. */
  #logNoise(): void {
    const text = Buffer.concat(this.#chunks.splice(0)).toString('latin1');
    const [first = '', ...framed] = text.split(/Content-Length: *(?=\d)/i);
    const rest = framed.map((part) => part.slice(part.indexOf('\r\n\r\n') + 4 + parseInt(part)));
    const noise = [framed.length > 0 && first.endsWith('}') ? '' : first, ...rest].join('').trim();
    if (noise) this.#log(`${Buffer.from(noise, 'latin1').subarray(-NOISE_KEPT).toString()}\n`);
  }

  #refuseNoise(): void {
    const [last] = this.#chunks.slice(-1);
    const before = this.#output;
    this.#logNoise();
    if (this.#output === before) this.#log(last?.subarray(-NOISE_KEPT).toString() ?? '');
    this.#fail(
      'output',
      (what) => `wrote something that is no message during ${what}. Logs belong on standard error.`,
    );
  }

  #fail(fault: ToolError['fault'], summarize: (what: string) => string): void {
    if (this.#failure) return;
    if (this.#hasEnded) this.#logNoise();
    const [oldest] = this.#waits;
    const summary = summarize((oldest?.describe ?? this.#last)());
    this.#stop(new ToolError(`${this.#name} ${summary}`, fault, this.#output.trim()));
  }

  #stop(error: unknown): void {
    if (this.#failure) return;
    this.#failure = { error };
    for (const { stop } of this.#waits) stop(error);
    if (!this.#hasEnded) killFamily(this.#child);
    this.rpc.dispose();
  }
}
