import { displayPath } from '../../files/index.js';
import { remember, type FactName } from '../../model/index.js';
import type { Caller } from '../../process/index.js';
import {
  plainText,
  type Compiler,
  type Derivation,
  type Explanation,
  type Outline,
  type Sources,
  type ToolValues,
} from '../index.js';
import { toolchainInputs } from './hints.js';
import {
  chooseToolchain,
  type Identified,
  type Toolchain,
  type ToolchainKind,
} from './toolchain.js';

/** A compiler that is installed on the machine, and that each fixture chooses. */
export abstract class ToolchainCompiler<Settings extends object> implements Compiler<Settings> {
  readonly #kind: ToolchainKind;
  readonly #choices = new Map<Caller, Map<string, Promise<Toolchain>>>();
  readonly #identities = new Map<string, Promise<Identified>>();

  constructor(kind: ToolchainKind) {
    this.#kind = kind;
  }

  abstract derive(sources: Sources<Settings>, kinds: readonly FactName[]): Promise<Derivation>;
  abstract outline(sources: Sources<Settings>, file: string): Promise<Outline>;
  abstract toolValues(sources: Sources<Settings>, names: ReadonlySet<string>): Promise<ToolValues>;
  abstract close(): Promise<void>;

  async identify(sources: Sources<Settings>): Promise<string> {
    return (await this.toolchain(sources)).name;
  }

  async explain(sources: Sources<Settings>): Promise<Explanation> {
    const { name, program, reason } = await this.toolchain(sources);
    return { version: name, path: displayPath(program.file), reason };
  }

  readText(sources: Sources<Settings>, file: string): Promise<string> | string {
    return plainText(sources, file);
  }

  /** Chooses once for each distinct choice, and asks each distinct program once. */
  protected toolchain(sources: Sources<Settings>): Promise<Toolchain> {
    const { caller, workspaceRoot, limits } = sources;
    const { choice, choiceFiles = [] } = toolchainInputs(sources, this.#kind);
    const choices = remember(this.#choices, caller, () => new Map<string, Promise<Toolchain>>());
    return remember(choices, JSON.stringify([choice, choiceFiles.at(-1), workspaceRoot]), () =>
      chooseToolchain(sources, this.#kind, (program, version) =>
        remember(this.#identities, JSON.stringify([program, version]), () =>
          this.#kind.ask(program, limits.timeoutSeconds, version),
        ),
      ),
    );
  }
}
