import { createInterface } from 'node:readline';
import { describeEnding, quoteOutput, startChild, type Child, type Command } from './child.js';
import { ChildError } from './errors.js';

/** An answer that the helper owes. */
export interface Exchange {
  /** What the helper is doing meanwhile, to end a sentence: "while reading app/cli.py". */
  activity: () => string;
  timeoutSeconds: number;
  /** Takes a line of the answer. It gives `more` unless that was the last, or false if it is none. */
  accept(value: unknown, line: string): boolean | 'more';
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

/** One running helper. It answers in order, in lines of JSON, so a fault belongs to the oldest open exchange. */
export class HelperProcess {
  readonly ended: Promise<void>;
  isAlive = true;
  readonly #child: Child;
  readonly #open: Exchange[] = [];
  #timer: NodeJS.Timeout | undefined;
  #fault: string | undefined;

  /** `title` starts a sentence about a fault, as "The interpreter python3" does. */
  constructor(title: string, command: Command, greeting?: Exchange) {
    this.#child = startChild(command);
    if (greeting) this.#expect(greeting);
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
          `${title} ${this.#fault ?? describeEnding(ending)} ${current.activity()}.${advice}${quoteOutput(ending.stderr)}`,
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
    const taken = this.#open[0]?.accept(parseLine(line), line);
    if (taken) {
      if (taken !== 'more') this.#open.shift();
      this.#watch();
    } else {
      this.stop(`printed ${JSON.stringify(line.slice(0, 120))} in place of an answer`);
    }
  }
}
