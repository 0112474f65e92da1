import { availableParallelism } from 'node:os';
import type { CompileError, Outline } from '../language/index.js';
import { listSources, skipsOf } from '../language/registry/index.js';
import { AbsentError, OracleError, remember } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import { Scratch } from '../process/index.js';
import { runTool, ToolError, type Tool, type ToolAnswer, type ToolRun } from '../score/index.js';
import { keyOf, type Candidate } from './candidate.js';
import { withToolchainOf } from './config.js';
import { failsAs, type Fault } from './fault.js';
import { refusalOf } from './refusal.js';
import { deriveFor, examFor, toolFor, weigh, type Derived, type Outcome } from './trial.js';

export interface Budget {
  maxRuns?: number;
  maxSeconds?: number;
  jobs?: number;
  signal?: AbortSignal;
}

/** The budget is spent, or the user asked to stop. */
export class Stopped extends OracleError {
  override name = 'Stopped';
}

export interface Progress {
  runs: number;
  files: number;
  stage: string;
  /** Whether stopping now would leave something to keep. */
  hasResult: boolean;
}

interface Shown {
  candidate: Candidate;
  outcome: Outcome;
}

/** Says whether a candidate still shows the fault, and keeps the last one that did. */
export class Problem {
  /** Runs of the tool, by stage. */
  readonly runs = new Map<string, number>();
  readonly jobs: number;
  stage = 'confirming';
  /** Those of the first candidate, which is the whole corpus. */
  compileErrors?: readonly CompileError[];
  onProgress?: (progress: Progress) => void;
  #best!: Shown;
  readonly #failed = new Set<string>();
  readonly #idle: Scratch[] = [];
  #last: { key: unknown[]; derived: Promise<Derived> } | undefined;
  #wasLate = false;
  readonly #budget: Budget;
  readonly #signal: AbortSignal;
  // `AbortSignal.any` does not keep its sources alive.
  readonly #deadline: AbortSignal[];

  constructor(
    readonly oracle: Oracle,
    readonly corpus: Subject,
    readonly tool: Tool,
    budget: Budget = {},
  ) {
    const { maxSeconds, signal, jobs } = budget;
    this.#budget = budget;
    this.jobs = jobs ?? availableParallelism();
    const deadline =
      maxSeconds === undefined ? [] : [AbortSignal.timeout(Math.ceil(maxSeconds * 1000))];
    this.#signal = AbortSignal.any([...(signal ? [signal] : []), ...deadline]);
    this.#deadline = deadline;
  }

  get hasBest(): boolean {
    return this.#best !== undefined;
  }

  get best(): Candidate {
    return this.#best.candidate;
  }

  get fault(): Fault {
    return this.best.fault;
  }

  get outcome(): Outcome {
    return this.#best.outcome;
  }

  get totalRuns(): number {
    return [...this.runs.values()].reduce((sum, runs) => sum + runs, 0);
  }

  accept(candidate: Candidate, outcome: Outcome): void {
    this.#best = { candidate, outcome };
  }

  /** Tries candidates side by side. The first that shows the fault, once mended, becomes the best. */
  async attempt(...candidates: (Candidate | undefined)[]): Promise<number> {
    const running = new Map<string, Promise<Outcome>>();
    const follow = async (
      candidate: Candidate | undefined,
      way: readonly string[] = [],
    ): Promise<Shown | undefined> => {
      if (!candidate) return undefined;
      const key = keyOf(candidate);
      if (this.#failed.has(key) || way.includes(key)) return undefined;
      if (key === keyOf(this.best)) return { candidate, outcome: this.outcome };
      const outcome = await remember(running, key, () => this.evaluate(candidate));
      if (outcome.showsFault) return { candidate, outcome };
      const shown = await follow(outcome.mended, [...way, key]);
      if (!shown) this.#failed.add(key);
      return shown;
    };
    const settled = await Promise.allSettled(candidates.map((one) => follow(one)));
    for (const [index, result] of settled.entries()) {
      if (result.status === 'rejected' || !result.value) continue;
      this.#best = result.value;
      return index;
    }
    const failure = settled.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
    return -1;
  }

  /** Does the work again and again, until it leaves a best candidate that it has left before. */
  async repeat(work: () => Promise<void>): Promise<void> {
    const seen = new Set<string>();
    for (let key = keyOf(this.best); !seen.has(key); key = keyOf(this.best)) {
      seen.add(key);
      await work();
    }
  }

  /** The oracle goes first, so the tool is not run on a candidate that it already rules out. */
  evaluate(candidate: Candidate, { alwaysRun = false } = {}): Promise<Outcome> {
    return this.inspect(candidate, async (subject, scratch) => {
      if (this.#signal.aborted) throw this.#stopped();
      const tool = toolFor(this.tool, candidate);
      let derived: Derived;
      try {
        derived = await this.#derive(tool, candidate, subject);
      } catch (error) {
        if (!(error instanceof OracleError) || error instanceof AbsentError) throw error;
        return { showsFault: false, error };
      }
      const { graph, truth } = derived;
      this.compileErrors ??= derived.derivation.compileErrors ?? [];
      const refusal = !alwaysRun && (await refusalOf(this, { candidate, subject, derived }));
      if (refusal) return { showsFault: false, graph, ...refusal };
      try {
        const exam = examFor(tool, candidate, derived);
        // A server that was ready at once on the whole corpus is not waited for on less.
        const settle = alwaysRun || this.#wasLate ? tool.settle : 0;
        const answer = await this.#run({ ...tool, settle }, { subject, scratch, asking: exam });
        this.#wasLate ||= answer.wasLate ?? false;
        return await weigh(tool, candidate, answer, { ...derived, subject, exam });
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        return { showsFault: failsAs(candidate.fault, error), graph, truth, error };
      }
    });
  }

  /** Lays a candidate out in a scratch folder, which later candidates reuse. */
  async inspect<Result>(
    candidate: Candidate,
    use: (subject: Subject, scratch: Scratch) => Promise<Result> | Result,
  ): Promise<Result> {
    const scratch = this.#idle.pop() ?? new Scratch(this.corpus.sourceRoot);
    try {
      scratch.sync(candidate.files);
      const { corpus } = this;
      const subject = {
        ...corpus,
        ...listSources(scratch.root, skipsOf(corpus.language)),
        config: candidate.config ? withToolchainOf(corpus, candidate.config) : corpus.config,
        sourceRoot: scratch.root,
        isPartial: true,
      };
      return await use(subject, scratch);
    } finally {
      this.#idle.push(scratch);
    }
  }

  /** Of a file of the best candidate. */
  outline(file: string): Promise<Outline> {
    return this.inspect(this.best, (subject) => this.oracle.outline(subject, file));
  }

  close(): void {
    for (const scratch of this.#idle.splice(0)) scratch.remove();
  }

  #stopped(): Stopped {
    return new Stopped(this.#deadline[0]?.aborted ? 'the time is up' : 'it was interrupted');
  }

  /** A candidate is confirmed by several runs in a row, and the oracle need speak only once. */
  #derive(tool: Tool, { files, config }: Candidate, subject: Subject): Promise<Derived> {
    const key = [files, config, subject.sourceRoot];
    if (!this.#last?.key.every((part, at) => part === key[at]))
      this.#last = { key, derived: deriveFor(tool, this.oracle, subject) };
    return this.#last.derived;
  }

  async #run(tool: Tool, run: Omit<ToolRun, 'oracle'>): Promise<ToolAnswer> {
    if (this.totalRuns >= (this.#budget.maxRuns ?? Infinity))
      throw new Stopped('the runs are used up');
    this.runs.set(this.stage, (this.runs.get(this.stage) ?? 0) + 1);
    this.onProgress?.({
      runs: this.totalRuns,
      files: this.#best?.candidate.files.size ?? run.subject.listing.files.length,
      stage: this.stage,
      hasResult: this.hasBest,
    });
    try {
      return await runTool(tool, { ...run, oracle: this.oracle, signal: this.#signal });
    } catch (error) {
      throw this.#signal.aborted ? this.#stopped() : error;
    }
  }
}
