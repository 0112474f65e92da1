import pLimit, { type LimitFunction } from 'p-limit';
import { digestPackageFiles, digestValue, displayPath } from '../../files/index.js';
import { InputError, remember } from '../../model/index.js';
import {
  ChildError,
  describeEnding,
  HelperProcess,
  quoteOutput,
  runChild,
  whileWaiting,
  type Command,
} from '../../process/index.js';
import { measureSource, type Sources } from '../index.js';
import { buildOnce } from './build.js';
import { ToolchainCompiler } from './toolchain-compiler.js';
import type { Toolchain, ToolchainKind } from './toolchain.js';

/** A program in the language itself, which this package holds as source. */
export interface HelperKind {
  /** Of its folder in the cache, such as `go`. */
  name: string;
  /** The folders of its sources, from this package's folder, and how their names end. */
  sources: { folders: readonly string[]; extension: string };
  /** The commands that fill an empty folder. The folder is renamed afterwards. */
  build(toolchain: Toolchain, folder: string): Command[];
  start(toolchain: Toolchain, folder: string): Command;
}

interface Running {
  inTurn: LimitFunction;
  process?: HelperProcess;
}

// A build is not the fixture's work, so its time limit does not apply.
const BUILD_SECONDS = 600;

/**
 * A compiler that is asked through a helper, of which one runs for each toolchain. The helper reads
 * a request from each line. It answers with any number of lines that hold a JSON object, and then
 * with the line `"done"`. An empty object only shows that it is still at work, and so restarts the
 * time limit. `{"refusal": …}` fails the fixture with that message.
 */
export abstract class HelpedCompiler<Settings extends object> extends ToolchainCompiler<Settings> {
  readonly #helper: HelperKind;
  readonly #folders = new Map<string, Promise<string>>();
  readonly #running = new Map<string, Running>();

  constructor(kind: ToolchainKind, helper: HelperKind) {
    super(kind);
    this.#helper = helper;
  }

  async close(): Promise<void> {
    const processes = [...this.#running.values()].flatMap(({ process }) => process ?? []);
    for (const process of processes) process.stop();
    await Promise.all(processes.map(({ ended }) => ended));
  }

  /** The folder that the helper is built in. */
  protected helperFolder(toolchain: Toolchain): Promise<string> {
    const { name, sources } = this.#helper;
    const identity = [toolchain.name, toolchain.home, process.platform, process.arch];
    return remember(this.#folders, identity.join('\0'), () => {
      const key = digestValue([identity, digestPackageFiles(sources.folders, sources.extension)]);
      return buildOnce(`${name}-${key}`, (folder) => this.#build(toolchain, folder));
    });
  }

  /** Where a file is, for the helper to read. It refuses one that is past the size limit. */
  protected locate(sources: Sources<Settings>, file: string): string {
    measureSource(sources, file);
    return sources.listing.locate(file);
  }

  /**
   * The objects of the answer. `activity` ends a sentence: "while reading main.go". Each `lane` is
   * a process of its own, for a helper that cannot use several cores.
   */
  protected async ask<Part>(
    sources: Sources<Settings>,
    request: string,
    activity: string,
    lane = 0,
  ): Promise<Part[]> {
    const toolchain = await this.toolchain(sources);
    const command = this.#helper.start(toolchain, await this.helperFolder(toolchain));
    const running = remember(this.#running, JSON.stringify([command, lane]), (): Running => ({
      inTurn: pLimit(1),
    }));
    const parts: object[] = [];
    const exchange = (): Promise<void> =>
      new Promise((resolve, fail) => {
        if (!running.process?.isAlive)
          running.process = new HelperProcess(`The helper for ${toolchain.name}`, command);
        running.process.send(request, {
          activity: () => activity,
          timeoutSeconds: sources.limits.timeoutSeconds,
          accept: (value) => {
            if (value === 'done') resolve();
            if (typeof value !== 'object' || value === null) return value === 'done';
            if (Object.keys(value).length > 0) parts.push(value);
            return 'more';
          },
          fail,
          retry: () => {},
        });
      });
    await whileWaiting(running.inTurn(exchange));
    const refused = parts.find((part) => 'refusal' in part);
    if (refused) throw new InputError(String(refused.refusal));
    return parts as Part[];
  }

  async #build(toolchain: Toolchain, folder: string): Promise<void> {
    for (const command of this.#helper.build(toolchain, folder)) {
      const ending = await runChild(command, { timeoutSeconds: BUILD_SECONDS });
      if (ending.exitCode !== 0)
        throw new ChildError(
          `The helper for ${toolchain.name} could not be built: ${displayPath(command.file)} ${describeEnding(ending)}.${quoteOutput(`${ending.stdout.toString()}\n${ending.stderr}`)}`,
        );
    }
  }
}
