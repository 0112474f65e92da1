import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type * as z from 'zod';
import { numberFromEnvironment } from '../../../files/index.js';
import { HelperProcess, whileWaiting, type Command } from '../../../process/index.js';
import { helperCommand, parseIdentity, type Identified } from '../interpreter/identity.js';

export interface Request<Answer> {
  message: object;
  activity: () => string;
  timeoutSeconds: number;
  /** Roughly the bytes of source to parse. */
  weight: number;

  schema: z.ZodType<Answer>;
  /** Takes the answer at once, with the line that it came in. */
  take?(answer: Answer, line: string): void;
  /** Drops the request if it has not been sent yet. */
  signal?: AbortSignal;
}

interface Job {
  request: Request<unknown>;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
  hasFailed?: boolean;
}

interface Worker {
  helper: HelperProcess;
  load: number;
  jobs: number;
}

// Parsing this much takes about as long as starting one more helper.
const WEIGHT_FOR_EACH_HELPER = 256 * 1024;
// Enough in each pipe that a helper never waits, and little enough that all finish together.
const WEIGHT_IN_FLIGHT = 192 * 1024;

// A syntax tree takes some hundred times the room of its source, so such files take turns.
const HEAVY_WEIGHT = 1024 * 1024;

const DROPPED = 'The request was dropped.';

// One for the whole process, since each interpreter of a batch has a pool of its own.
const inTurn = pLimit(1);

/** Long-lived helpers of one interpreter, started as the work grows, up to one for each core. */
export class HelperPool {
  readonly #python: Command;
  readonly #mostHelpers = numberFromEnvironment('FIXTURE_ORACLE_JOBS', availableParallelism());
  readonly #endings: Promise<void>[] = [];
  #apart: HelperPool | undefined;
  #workers: Worker[] = [];
  #queue: Job[] = [];
  /** The jobs before this are out of the queue. `shift` would move all the others each time. */
  #first = 0;
  #unanswered = 0;
  #isScheduled = false;
  #isClosed = false;

  constructor(python: Command) {
    this.#python = python;
  }

  /** Starts a helper, and gives the identity that it greets with. */
  greet(timeoutSeconds: number): Promise<Identified> {
    return whileWaiting(
      new Promise((resolve, reject) => this.#start(timeoutSeconds, resolve, reject)),
    );
  }

  /** Requests are sent in the order that they were made, except that a heavy one waits for its turn. */
  ask<Answer>(request: Request<Answer>): Promise<Answer> {
    return whileWaiting(this.#ask(request));
  }

  /** As one wait, so each `take` must be quick. If one fails, those not yet sent are dropped. */
  async askEach<Answer>(requests: readonly Request<Answer>[]): Promise<void> {
    if (requests.length === 0) return;
    const abandon = new AbortController();
    const all = requests.map((request) => this.#ask({ ...request, signal: abandon.signal }));
    await whileWaiting(Promise.all(all)).finally(() => abandon.abort(DROPPED));
  }

  #ask<Answer>(request: Request<Answer>): Promise<Answer> {
    const isHeavy = request.weight >= HEAVY_WEIGHT;
    return isHeavy ? inTurn(() => this.#askApart(request)) : this.#enqueue(request);
  }

  /** The helper is for this request alone, since Python keeps much of the memory that it has used. */
  async #askApart<Answer>(request: Request<Answer>): Promise<Answer> {
    if (this.#isClosed) throw new Error(DROPPED);
    const pool = (this.#apart = new HelperPool(this.#python));
    try {
      return await pool.#enqueue(request);
    } finally {
      await pool.close();
    }
  }

  #enqueue<Answer>(request: Request<Answer>): Promise<Answer> {
    this.#unanswered += request.weight;
    return new Promise<Answer>((resolve, reject) => {
      this.#queue.push({ request, resolve, reject });
      this.#schedule();
    }).finally(() => (this.#unanswered -= request.weight));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { helper } of this.#workers.splice(0)) helper.stop();
    await Promise.all([...this.#endings, this.#apart?.close()]);
  }

  #start(
    timeoutSeconds: number,
    onGreeting: (identified: Identified) => void,
    onFailure: (error: Error) => void,
  ): void {
    const title = `The interpreter ${this.#python.file}`;
    const helper = new HelperProcess(title, helperCommand(this.#python, 'main.py'), {
      activity: () => 'while starting',
      timeoutSeconds,
      accept: (value) => {
        const identified = typeof value === 'string' ? parseIdentity(value) : undefined;
        if (identified) onGreeting(identified);
        return identified !== undefined;
      },
      fail: onFailure,
      retry: () => {},
    });
    this.#workers.push({ helper, load: 0, jobs: 0 });
    this.#endings.push(helper.ended.then(() => this.#schedule()));
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      this.#isScheduled = false;
      this.#dispatch();
    });
  }

  #dispatch(): void {
    this.#workers = this.#workers.filter(({ helper }) => helper.isAlive);
    for (let job = this.#queue[this.#first]; job; job = this.#queue[this.#first]) {
      if (this.#isClosed || job.hasFailed || job.request.signal?.aborted) {
        this.#first += 1;
        job.reject(new Error(DROPPED));
        continue;
      }
      const wanted = Math.ceil((this.#unanswered + 1) / WEIGHT_FOR_EACH_HELPER);
      if (this.#workers.length < Math.min(wanted, this.#mostHelpers)) this.#grow(job);
      const worker = this.#workers.reduce((best, one) => (one.load < best.load ? one : best));
      if (worker.jobs >= 2 && worker.load >= WEIGHT_IN_FLIGHT) return;
      this.#first += 1;
      this.#send(worker, job);
    }
    [this.#queue, this.#first] = [[], 0];
  }

  #grow(first: Job): void {
    // The job that called for a helper fails with it, so a start that always fails has an end.
    this.#start(
      first.request.timeoutSeconds,
      () => {},
      (error) => {
        first.hasFailed = true;
        first.reject(error);
      },
    );
  }

  #send(worker: Worker, job: Job): void {
    const { message, activity, timeoutSeconds, schema, weight } = job.request;
    worker.load += weight;
    worker.jobs += 1;
    worker.helper.send(JSON.stringify(message), {
      activity,
      timeoutSeconds,
      accept: (value, line) => {
        const { success, data } = schema.safeParse(value);
        if (!success) return false;
        worker.load -= weight;
        worker.jobs -= 1;
        job.request.take?.(data, line);
        job.resolve(data);
        // Many requests in one write cost less than one in each.
        if (worker.jobs < 2 || worker.load < WEIGHT_IN_FLIGHT / 2) this.#schedule();
        return true;
      },
      fail: (error) => job.reject(error),
      retry: () => this.#queue.push(job),
    });
  }
}
