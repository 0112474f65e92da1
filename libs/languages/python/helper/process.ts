import { createInterface } from 'node:readline';
import {
  ChildError,
  describeEnding,
  quoteOutput,
  startChild,
  type Child,
  type Command,
} from '../../../process/index.js';
import { helperCommand } from '../interpreter/identity.js';

/** One line that the helper owes. */
export interface Exchange {
  /** What the helper is doing meanwhile, to end a sentence: "while reading app/cli.py". */
  activity: () => string;
  timeoutSeconds: number;
  /** Takes the answer, or returns false if it is not one. */
  accept(value: unknown): boolean;
  fail(error: Error): void;
  /** The helper ended before it came to this request. */
  retry(): void;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** One running helper. It answers in order, so a fault belongs to the oldest open exchange. */
export class HelperProcess {
  readonly ended: Promise<void>;
  isAlive = true;
  readonly #child: Child;
  readonly #open: Exchange[] = [];
  #timer: NodeJS.Timeout | undefined;
  #fault: string | undefined;

  constructor(python: Command, greeting: Exchange) {
    this.#child = startChild(helperCommand(python, 'main.py'));
    this.#expect(greeting);
    createInterface({ input: this.#child.stdout, crlfDelay: Infinity })
      .on('line', (line) => this.#receive(line))
      .on('error', () => this.stop());
    this.ended = this.#child.ended.then((ending) => {
      this.isAlive = false;
      clearTimeout(this.#timer);
      const [current, ...later] = this.#open.splice(0);
      const advice = this.#fault?.startsWith('gave no answer')
        ? ' To wait longer, raise "limits": {"timeoutSeconds": …} in oracle.config.json.'
        : '';
      current?.fail(
        new ChildError(
          `The interpreter ${python.file} ${this.#fault ?? describeEnding(ending)} ${current.activity()}.${advice}${quoteOutput(ending.stderr)}`,
        ),
      );
      for (const exchange of later) exchange.retry();
    });
  }

  send(request: string, exchange: Exchange): void {
    this.#expect(exchange);
    const { stdin } = this.#child;
    if (!stdin.writableCorked) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    stdin.write(`${request}\n`);
  }

  stop(fault?: string): void {
    this.#fault ??= fault;
    this.isAlive = false;
    this.#child.kill();
  }

  #expect(exchange: Exchange): void {
    if (this.#open.push(exchange) === 1) this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#timer);
    const seconds = this.#open[0]?.timeoutSeconds;
    if (seconds === undefined) return;
    this.#timer = setTimeout(() => this.stop(`gave no answer in ${seconds} s`), seconds * 1000);
  }

  #receive(line: string): void {
    if (!this.isAlive) return;
    if (this.#open[0]?.accept(parseLine(line))) {
      this.#open.shift();
      this.#watch();
    } else {
      this.stop(`printed ${JSON.stringify(line.slice(0, 120))} in place of an answer`);
    }
  }
}
