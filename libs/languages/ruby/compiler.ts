import { availableParallelism } from 'node:os';
import { HelpedCompiler, toOutline, type FlatOutline } from '../../language/bridge/index.js';
import {
  fitsSizeLimit,
  hasExtension,
  selectFiles,
  type Derivation,
  type Outline,
  type ToolValues,
} from '../../language/index.js';
import type { FactName } from '../../model/index.js';
import { toDerivation } from './derive.js';
import type { Library, RubyFacts } from './facts.js';
import { EXTENSIONS } from './places.js';
import type { RubySettings, RubySources } from './settings.js';
import { HELPER, RUBY } from './toolchain.js';

const FILES_PER_LANE = 200;
const WANTS_LIBRARY = JSON.stringify({ wantsLibrary: true });

/** Bundler installs gems here. They are outside the fixture, as they are on a machine without them. */
const isInstalled = (file: string): boolean => /(^|\/)vendor\/bundle\//.test(file);

export class RubyCompiler extends HelpedCompiler<RubySettings> {
  readonly #libraries = new Map<string, Library>();

  constructor() {
    super(RUBY, HELPER);
  }

  async derive(sources: RubySources, kinds: readonly FactName[]): Promise<Derivation> {
    const { name, home } = await this.toolchain(sources);
    const nodes = selectFiles(sources, EXTENSIONS).filter((file) => !isInstalled(file));
    const isNode = new Set(nodes);
    const wantsNames = kinds.includes('references');
    // An excluded file still declares constants, unless it is too large to read.
    const files = sources.listing.files
      .filter((file) => hasExtension(file, [...EXTENSIONS, '.gemspec']) && !isInstalled(file))
      .filter((file) => isNode.has(file) || fitsSizeLimit(sources, file))
      .map((file) => [file, this.locate(sources, file)]);
    const lanes = Math.min(availableParallelism(), 1 + Math.floor(files.length / FILES_PER_LANE));
    const activity = 'while reading a source';
    const read = (_: unknown, lane: number): Promise<RubyFacts[]> => {
      const own = files.filter((_, at) => at % lanes === lane);
      return this.ask(sources, JSON.stringify({ files: own, wantsNames }), activity, lane);
    };
    if (!this.#libraries.has(home))
      this.#libraries.set(home, (await this.ask<Library>(sources, WANTS_LIBRARY, activity))[0]!);
    const parts = await Promise.all(Array.from({ length: lanes }, read));
    const said = files.map((_, at) => parts[at % lanes]![Math.floor(at / lanes)]!);
    const library = this.#libraries.get(home)!;
    return toDerivation(sources, said, { library, nodes, compiler: name, wantsNames });
  }

  async outline(sources: RubySources, file: string): Promise<Outline> {
    const request = { wantsOutline: true, files: [[file, this.locate(sources, file)]] };
    const activity = `while reading ${file}`;
    const [said] = await this.ask<FlatOutline>(sources, JSON.stringify(request), activity);
    return toOutline(said!);
  }

  async toolValues(sources: RubySources, names: ReadonlySet<string>): Promise<ToolValues> {
    const ruby = names.has('ruby') ? [(await this.toolchain(sources)).program.file] : [];
    return { values: { ruby } };
  }
}
