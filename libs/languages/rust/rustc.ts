// What rustc is asked: which files make up each crate, and what it refuses. It links nothing.
import { closeSync, openSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { isFile, readBytes } from '../../files/index.js';
import { folderOf, normalizePath, remember } from '../../model/index.js';
import {
  ChildError,
  describeEnding,
  quoteOutput,
  runChild,
  type Scratch,
} from '../../process/index.js';
import type { Crate } from './crates.js';
import type { Source } from './syntax.js';
import type { Tools } from './toolchain.js';

export interface RustError {
  file: string;
  line: number;
  /** It counts code points. */
  column: number;
  code?: string;
  message: string;
}

export interface CrateReading {
  /** Absent if its root does not parse. */
  files?: string[];
  errors: RustError[];
}

const ERROR = /^(.+?):(\d+):(\d+): error(?:\[(E\d+)\])?: (.*)$/gm;

/** Errors that say nothing of the syntax. They spare most files a second look. */
const isOfNames = ({ code = '', message }: RustError): boolean =>
  /^E0(4\d\d|583|554|658)$/.test(code) ||
  /^(cannot (find|determine)|environment variable)/.test(message);

const inTurn = pLimit(availableParallelism());

export class Rustc {
  readonly #tools: Tools;
  readonly #scratch: Scratch;
  readonly #timeoutSeconds: number;
  readonly #libraries = new Map<Crate, Promise<string | undefined>>();
  /** Several crates may have a file near them. */
  readonly #parsed = new Map<string, Promise<RustError[]>>();
  #runs = 0;

  /** The fixture's copy is in `scratch`. */
  constructor(tools: Tools, scratch: Scratch, timeoutSeconds: number) {
    this.#tools = tools;
    this.#scratch = scratch;
    this.#timeoutSeconds = timeoutSeconds;
  }

  /** With `checks`, it also checks the types, against the crates that this one uses. */
  async read(crate: Crate, checks: boolean): Promise<CrateReading> {
    const externs = checks ? await this.#externsOf(crate.dependencies) : [];
    const output = this.#newOutput();
    const kind = crate.cfg.includes('test') ? '--test' : '--crate-type=lib';
    const emitted = `--emit=dep-info=${output}.d${checks ? `,metadata=${output}.rmeta` : ''}`;
    const errors = await this.#run(
      [...this.#argumentsOf(crate), kind, emitted, ...externs],
      output,
    );
    if (!isFile(`${output}.d`)) return { errors };
    const rules = readBytes(`${output}.d`)
      .toString()
      .matchAll(/^([^#\n].*):\r?$/gm);
    const files = [...rules].map(([, path]) =>
      normalizePath(path!.replaceAll('\\ ', ' ').replace(/^\.\//, '')),
    );
    return { files, errors };
  }

  /** The first syntax error of each file that has one. */
  async syntaxErrors(
    { root, edition }: Crate,
    errors: readonly RustError[],
    sources: ReadonlyMap<string, Source>,
  ): Promise<RustError[]> {
    const parse = async (files: readonly string[]): Promise<RustError[]> => {
      const own = files.flatMap((file) => sources.get(file) ?? []);
      const results = own.map((source) =>
        remember(this.#parsed, `${edition} ${source.name}`, () => this.#parse(source, edition)),
      );
      return (await Promise.all(results)).flat();
    };
    const suspects = new Set(errors.flatMap((one) => (isOfNames(one) ? [] : one.file)));
    const found = await parse([...suspects]);
    if (found.length === 0) return found;
    // rustc may have stopped at the first.
    const near = [...sources.keys()].filter((file) => file.startsWith(folderOf(root)));
    return [...found, ...(await parse(near.filter((file) => !suspects.has(file))))];
  }

  /** An attribute keeps rustc from doing more than parse. */
  async #parse({ name: file, plain }: Source, edition: string): Promise<RustError[]> {
    const output = this.#newOutput();
    const args = ['-', `--edition=${edition}`, '--crate-type=lib', `--emit=dep-info=${output}.d`];
    const text = `#![cfg(any())] ${plain.toString().replace(/^#!(?!\s*\[).*/, '')}`;
    const first = (await this.#run(args, output, text)).find((one) => !isOfNames(one));
    return first ? [{ ...first, file }] : [];
  }

  #newOutput(): string {
    const output = join(this.#scratch.top, `libout${(this.#runs += 1)}`);
    for (const ending of ['.d', '.rmeta']) rmSync(output + ending, { force: true });
    return output;
  }

  #argumentsOf({ root, name = 'program', edition, cfg, isMacro }: Crate): string[] {
    return [
      ...[
        `./${root}`,
        `--crate-name=${name}`,
        `--edition=${edition}`,
        `--target=${this.#tools.target}`,
      ],
      ...cfg.map((one) => `--cfg=${one}`),
      ...(isMacro ? ['--extern=proc_macro'] : []),
      ...['-L', `dependency=${this.#scratch.top}`],
    ];
  }

  async #externsOf(dependencies: Crate['dependencies']): Promise<string[]> {
    const paths = await Promise.all(dependencies.map(({ crate }) => this.#describe(crate)));
    return dependencies.flatMap(({ name }, at) =>
      paths[at] ? `--extern=${name}=${paths[at]}` : [],
    );
  }

  /** The file that describes a library, if that compiles. It holds no code that could be run. */
  #describe(crate: Crate): Promise<string | undefined> {
    return remember(this.#libraries, crate, async () => {
      const externs = await this.#externsOf(
        crate.dependencies.filter(({ isForTests }) => !isForTests),
      );
      const output = this.#newOutput();
      const path = join(this.#scratch.top, `lib${crate.name}-${this.#runs}.rmeta`);
      rmSync(path, { force: true });
      const own = this.#argumentsOf({ ...crate, cfg: crate.cfg.filter((one) => one !== 'test') });
      await this.#run(
        [
          ...own,
          '--crate-type=lib',
          `-Cmetadata=${this.#runs}`,
          `--emit=metadata=${path}`,
          ...externs,
        ],
        output,
      );
      return isFile(path) ? path : undefined;
    });
  }

  /** Its errors go to a file, since there can be very many. */
  #run(own: string[], output: string, input?: string): Promise<RustError[]> {
    return inTurn(async () => {
      const args = [...own, '--cap-lints=allow', '--error-format=short', '--color=never'];
      const log = openSync(`${output}.log`, 'w');
      const command = { ...this.#tools.rustc, args, cwd: this.#scratch.root };
      const options = {
        timeoutSeconds: this.#timeoutSeconds,
        input,
        files: { stdout: log, stderr: log },
      };
      const ending = await runChild(command, options).finally(() => closeSync(log));
      const printed = readBytes(`${output}.log`).toString();
      const how = ending.timedOut
        ? `gave no answer in ${this.#timeoutSeconds} s`
        : describeEnding(ending);
      if (ending.exitCode !== 0 && ending.exitCode !== 1)
        throw new ChildError(`rustc ${how} while reading ${own[0]}.${quoteOutput(printed)}`);
      return [...printed.matchAll(ERROR)].map(([, file, line, column, code, message]) => {
        return {
          file: normalizePath(file!),
          line: Number(line),
          column: Number(column),
          code,
          message: message!,
        };
      });
    });
  }
}
