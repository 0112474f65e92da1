import { setImmediate } from 'node:timers/promises';
import { displayPath } from '../fixture/index.js';
import { InputError } from '../graph/index.js';
import {
  digestPythonHelpers,
  remember,
  type Caller,
  type Census,
  type Command,
  type Compiler,
  type CompilerOptions,
  type Derivation,
  type Outline,
  type Sources,
  type Values,
} from '../runner/index.js';
import { takeCensus } from './census.js';
import { deriveEdges } from './derive.js';
import { readLayout, type Layout } from './edges/layout.js';
import { outlineAnswer } from './helper/answers.js';
import { HelperPool } from './helper/pool.js';
import { chooseInterpreter, configuredVariables, type Interpreter } from './interpreter/choose.js';
import { readHints } from './interpreter/hints.js';
import { describeIdentity, probe, toMinor, type Probed } from './interpreter/identity.js';
import { ParseCache, parseCacheFolder } from './parse-cache.js';
import { surveyFiles, type Scanner, type SourceFile } from './scan.js';

interface Lease {
  pool: HelperPool;
  users: number;
}

// With an environment in each of many fixtures, idle helpers would pile up.
const MOST_IDLE_POOLS = 4;

export class PythonCompiler implements Compiler {
  readonly #options: CompilerOptions;
  readonly #cache: ParseCache | undefined;
  readonly #choices = new Map<Caller, Map<string, Promise<Interpreter>>>();
  readonly #probes = new Map<string, Promise<Probed>>();
  readonly #keys = new Map<Command, string>();
  readonly #leases = new Map<string, Lease>();
  #helperDigest: string | undefined;
  #hasWarnedOfCache = false;

  constructor(options: CompilerOptions) {
    this.#options = options;
    this.#cache = options.cache === false ? undefined : new ParseCache(parseCacheFolder());
  }

  async identify(sources: Sources): Promise<string> {
    const { identity } = await this.#choose(sources, probe);
    return describeIdentity(this.#options.pythonHash === 'minor' ? toMinor(identity) : identity);
  }

  async explain(sources: Sources): Promise<{ version: string; path: string; reason: string }> {
    const { command, identity, reason } = await this.#choose(sources, probe);
    const path = [displayPath(command.file), ...command.args].join(' ');
    return { version: describeIdentity(identity), path, reason };
  }

  async derive(sources: Sources): Promise<Derivation> {
    const layout = readLayout(sources);
    const derivation = await this.#read(sources, layout, (files, scanner) =>
      deriveEdges(sources, { layout, files }, scanner),
    );
    return { ...derivation, warnings: [...derivation.warnings, ...this.#cacheWarnings()] };
  }

  census(sources: Sources, isWanted: (file: string) => boolean): Promise<Census> {
    const whole = readLayout(sources);
    const layout = { ...whole, nodes: whole.nodes.filter(isWanted) };
    return this.#read(sources, layout, (files, scanner) =>
      takeCensus(sources, layout, files, scanner),
    );
  }

  async outline(sources: Sources, file: string, bytes: Buffer): Promise<Outline> {
    const message = { op: 'outline', source: bytes.toString('hex') };
    const { command } = await this.#choose(sources, (python, seconds) =>
      this.#greet(python, seconds),
    );
    const request = {
      message,
      activity: () => `while reading ${file}`,
      weight: bytes.length,
      schema: outlineAnswer,
    };
    const answer = await this.#withPool(command, (pool) =>
      pool.ask({ ...request, timeoutSeconds: sources.limits.timeoutSeconds }),
    );
    if ('message' in answer) throw new InputError(`${file}:${answer.line}: ${answer.message}`);
    return answer;
  }

  async toolValues(sources: Sources, names: ReadonlySet<string>): Promise<{ values: Values }> {
    const packageRoots = readLayout(sources).roots.map((root) => root.slice(0, -1) || '.');
    const command = names.has('python') ? (await this.#choose(sources, probe)).command : undefined;
    const python = command ? [command.file, ...command.args] : [];
    return { values: { packageRoots, packageRootsJson: [JSON.stringify(packageRoots)], python } };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#leases.values()].map(({ pool }) => pool.close()));
    this.#cache?.close();
  }

  async #read<Result>(
    sources: Sources,
    { nodes }: Layout,
    use: (files: SourceFile[], scanner: Scanner & { version: string }) => Promise<Result>,
  ): Promise<Result> {
    const [{ command, identity }, files] = await Promise.all([
      this.#choose(sources, (python, seconds) => this.#greet(python, seconds)),
      // The files are read while the interpreter starts.
      setImmediate().then(() => surveyFiles(sources, nodes, this.#cache)),
    ]);
    const version = describeIdentity(identity);
    const salt = `${version} ${(this.#helperDigest ??= digestPythonHelpers())}`;
    const scanner = { cache: this.#cache, onProgress: this.#options.onProgress, salt, version };
    return this.#withPool(command, (pool) => use(files, { ...scanner, pool }));
  }

  /** Chooses once for each distinct choice, and asks each distinct command once. */
  #choose(sources: Sources, ask: typeof probe): Promise<Interpreter> {
    const { python } = this.#options;
    const request = { python, hints: python === undefined ? readHints(sources) : {} };
    const { caller, workspaceRoot, limits } = sources;
    const key = JSON.stringify([request, configuredVariables(sources), workspaceRoot]);
    const choices = remember(this.#choices, caller, () => new Map<string, Promise<Interpreter>>());
    return remember(choices, key, () =>
      chooseInterpreter(sources, request, (command) =>
        remember(this.#probes, JSON.stringify(command), () => ask(command, limits.timeoutSeconds)),
      ),
    );
  }

  /** The helper's greeting saves starting the interpreter twice. */
  async #greet(command: Command, timeoutSeconds: number): Promise<Probed> {
    try {
      return await this.#withPool(command, (pool) => pool.greet(timeoutSeconds));
    } catch (error) {
      // A working Python whose helper fails is a fault. Anything else is just not usable.
      const probed = await probe(command, timeoutSeconds);
      if ('problem' in probed) return probed;
      throw error;
    }
  }

  async #withPool<Result>(
    command: Command,
    use: (pool: HelperPool) => Promise<Result>,
  ): Promise<Result> {
    const key = remember(this.#keys, command, () => JSON.stringify(command));
    const lease = remember(this.#leases, key, () => ({ pool: new HelperPool(command), users: 0 }));
    // A map keeps its order of insertion, so this puts the latest used last.
    this.#leases.delete(key);
    this.#leases.set(key, lease);
    lease.users += 1;
    try {
      return await use(lease.pool);
    } finally {
      lease.users -= 1;
      const idle = [...this.#leases].filter(([, { users }]) => users === 0);
      const surplus = idle.slice(0, -MOST_IDLE_POOLS);
      for (const [oldKey] of surplus) this.#leases.delete(oldKey);
      await Promise.all(surplus.map(([, { pool }]) => pool.close()));
    }
  }

  #cacheWarnings(): string[] {
    if (!this.#cache?.writeProblem || this.#hasWarnedOfCache) return [];
    this.#hasWarnedOfCache = true;
    return [
      `The parse cache cannot be written (${this.#cache.writeProblem}), so the next run parses again. Set FIXTURE_ORACLE_CACHE_DIR to move it.`,
    ];
  }
}
