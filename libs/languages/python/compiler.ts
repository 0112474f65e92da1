import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type * as z from 'zod';
import {
  digestPackageFiles,
  displayPath,
  PACKAGE_ROOT,
  ParseCache,
  parseCacheFolder,
} from '../../files/index.js';
import {
  measureSource,
  type Census,
  type Compiler,
  type CompilerOptions,
  type Derivation,
  type Explanation,
  type Outline,
  type ToolValues,
} from '../../language/index.js';
import { InputError, remember, type FactName } from '../../model/index.js';
import type { Caller, Command } from '../../process/index.js';
import { takeCensus } from './census/take.js';
import { deriveFacts } from './derive.js';
import { isNotebook, readLayout, searchPath, type Layout } from './edges/layout.js';
import { outlineAnswer, textAnswer } from './helper/answers.js';
import { HelperPool } from './helper/pool.js';
import { chooseInterpreter, type Interpreter } from './interpreter/choose.js';
import { configuredVariables, readHints } from './interpreter/hints.js';
import { askIdentity, describeIdentity, toMinor, type Identified } from './interpreter/identity.js';
import { notebookOutline } from './notebook.js';
import { PRESET_FOLDER } from './presets/table.js';
import { surveyFiles, type Scanner, type SourceFile } from './scan.js';
import type { PythonSettings, PythonSources } from './settings.js';

interface Lease {
  pool: HelperPool;
  users: number;
}

const HELPER_FOLDERS = [
  'python-helpers',
  'python-helpers/oracle_helper',
  'python-helpers/oracle_helper/names',
];

// With an environment in each of many fixtures, idle helpers would pile up.
const MOST_IDLE_POOLS = 4;

export class PythonCompiler implements Compiler<PythonSettings> {
  readonly #options: CompilerOptions;
  readonly #cache: ParseCache | undefined;
  readonly #choices = new Map<Caller, Map<string, Promise<Interpreter>>>();
  readonly #identities = new Map<string, Promise<Identified>>();
  readonly #keys = new Map<Command, string>();
  readonly #leases = new Map<string, Lease>();
  #helperDigest: string | undefined;

  constructor(options: CompilerOptions) {
    this.#options = options;
    this.#cache = options.cache === false ? undefined : new ParseCache(parseCacheFolder());
  }

  async identify(sources: PythonSources): Promise<string> {
    const { identity } = await this.#choose(sources, askIdentity);
    return describeIdentity(this.#options.versionHash === 'minor' ? toMinor(identity) : identity);
  }

  async explain(sources: PythonSources): Promise<Explanation> {
    const { command, identity, reason } = await this.#choose(sources, askIdentity);
    const path = [displayPath(command.file), ...command.args].join(' ');
    return { version: describeIdentity(identity), path, reason };
  }

  async derive(sources: PythonSources, kinds: readonly FactName[]): Promise<Derivation> {
    const layout = readLayout(sources);
    const derivation = await this.#read(sources, layout, (files, scanner) =>
      deriveFacts(sources, { layout, files }, scanner, kinds),
    );
    return {
      ...derivation,
      warnings: [...derivation.warnings, ...(this.#cache?.takeWarnings() ?? [])],
    };
  }

  census(sources: PythonSources, isWanted: (file: string) => boolean): Promise<Census> {
    const whole = readLayout(sources);
    const layout = {
      ...whole,
      nodes: whole.nodes.filter((file) => !isNotebook(file) && isWanted(file)),
    };
    return this.#read(sources, layout, (files, scanner) =>
      takeCensus(sources, layout, files, scanner),
    );
  }

  async readText(sources: PythonSources, file: string, cell?: number): Promise<string> {
    return (await this.#askAbout(sources, file, { op: 'decode', cell }, textAnswer)).text;
  }

  async outline(sources: PythonSources, file: string): Promise<Outline> {
    if (isNotebook(file)) return notebookOutline(sources, file);
    const answer = await this.#askAbout(sources, file, { op: 'outline' }, outlineAnswer);
    if ('message' in answer) throw new InputError(`${file}:${answer.line}: ${answer.message}`);
    return answer;
  }

  async toolValues(sources: PythonSources, names: ReadonlySet<string>): Promise<ToolValues> {
    const packageRoots = searchPath(sources);
    const { command } = names.has('python') ? await this.#choose(sources, askIdentity) : {};
    const values = {
      packageRoots,
      packageRootsJson: [JSON.stringify(packageRoots)],
      python: command ? [command.file, ...command.args] : [],
      presets: [join(PACKAGE_ROOT, PRESET_FOLDER)],
    };
    return { values };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#leases.values()].map(({ pool }) => pool.close()));
    this.#cache?.close();
  }

  async #askAbout<Answer>(
    sources: PythonSources,
    file: string,
    question: { op: string; cell?: number },
    schema: z.ZodType<Answer>,
  ): Promise<Answer> {
    const request = {
      message: { ...question, path: sources.listing.locate(file) },
      activity: () => `while reading ${file}`,
      timeoutSeconds: sources.limits.timeoutSeconds,
      weight: measureSource(sources, file),
      schema,
    };
    const { command } = await this.#choose(sources, (python, seconds) =>
      this.#greet(python, seconds),
    );
    return this.#withPool(command, (pool) => pool.ask(request));
  }

  async #read<Result>(
    sources: PythonSources,
    { nodes }: Layout,
    use: (files: SourceFile[], scanner: Scanner & { version: string }) => Promise<Result>,
  ): Promise<Result> {
    const [{ command, identity }, files] = await Promise.all([
      this.#choose(sources, (python, seconds) => this.#greet(python, seconds)),
      // The files are read while the interpreter starts.
      setImmediate().then(() => surveyFiles(sources, nodes, this.#cache)),
    ]);
    const version = describeIdentity(identity);
    const salt = `${version} ${(this.#helperDigest ??= digestPackageFiles(HELPER_FOLDERS, '.py'))}`;
    const scanner = { cache: this.#cache, onProgress: this.#options.onProgress, salt, version };
    return this.#withPool(command, (pool) => use(files, { ...scanner, pool }));
  }

  /** Chooses once for each distinct choice, and asks each distinct command once. */
  #choose(sources: PythonSources, ask: typeof askIdentity): Promise<Interpreter> {
    const { toolchain: python } = this.#options;
    const request = { python, hints: python === undefined ? readHints(sources) : {} };
    const { caller, workspaceRoot, limits } = sources;
    const key = JSON.stringify([request, configuredVariables(sources), workspaceRoot]);
    const choices = remember(this.#choices, caller, () => new Map<string, Promise<Interpreter>>());
    return remember(choices, key, () =>
      chooseInterpreter(sources, request, (command) =>
        remember(this.#identities, JSON.stringify(command), () =>
          ask(command, limits.timeoutSeconds),
        ),
      ),
    );
  }

  /** The helper's greeting saves starting the interpreter twice. */
  async #greet(command: Command, timeoutSeconds: number): Promise<Identified> {
    try {
      return await this.#withPool(command, (pool) => pool.greet(timeoutSeconds));
    } catch (error) {
      // A working Python whose helper fails is a fault. Anything else is just not usable.
      const identified = await askIdentity(command, timeoutSeconds);
      if ('problem' in identified) return identified;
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
}
