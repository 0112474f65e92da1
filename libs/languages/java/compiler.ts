import { availableParallelism } from 'node:os';
import { HelpedCompiler } from '../../language/bridge/index.js';
import { type Derivation, type Outline, type ToolValues } from '../../language/index.js';
import { remember, type FactName } from '../../model/index.js';
import { toDerivation } from './derive.js';
import { eclipseFiles, rootsOf } from './eclipse.js';
import type { JavaFacts } from './gaps.js';
import type { Header } from './headers.js';
import { jarsOf, readLayout } from './layout.js';
import { requestAbout, requestFor } from './request.js';
import type { JavaSettings, JavaSources } from './settings.js';
import { argsFor, HELPER, JDK, programIn } from './toolchain.js';

const REQUEST_FILE = '.java-request';

// A second helper has to warm up and takes memory, so it gets only small fixtures from a long queue.
const LONG_QUEUE = 8;
const MOST_FILES_ASIDE = 100;

export class JavaCompiler extends HelpedCompiler<JavaSettings> {
  readonly #encodings = new WeakMap<JavaSources['listing'], Map<string, string>>();
  /** How many fixtures each helper has yet to answer for. */
  readonly #waiting: [number, number] = [0, 0];

  constructor() {
    super(JDK, HELPER);
  }

  async derive(sources: JavaSources, kinds: readonly FactName[]): Promise<Derivation> {
    const toolchain = await this.toolchain(sources);
    const wantsNames = kinds.includes('references');
    const start = [
      'derive',
      ...(wantsNames ? ['names'] : []),
      ...(sources.isPartial ? ['errors'] : []),
    ];
    const request = requestFor(sources, readLayout(sources), start);
    const [first, second] = this.#waiting;
    const isSmall = sources.listing.files.length <= MOST_FILES_ASIDE;
    const lane = isSmall && availableParallelism() > 1 && first >= second + LONG_QUEUE ? 1 : 0;
    this.#waiting[lane] += 1;
    const said = await this.ask<Header | JavaFacts>(
      sources,
      request,
      'while checking a class',
      lane,
    ).finally(() => (this.#waiting[lane] -= 1));
    return toDerivation(sources, said, { toolchain, wantsNames });
  }

  outline(sources: JavaSources, file: string): Promise<Outline> {
    return this.#askAbout<Outline>(sources, file, 'outline');
  }

  override async readText(sources: JavaSources, file: string): Promise<string> {
    const isPlain = /^utf-?8$/i.test(this.#encodingOf(sources, file));
    if (isPlain) return super.readText(sources, file);
    return (await this.#askAbout<{ text: string }>(sources, file, 'text')).text;
  }

  async toolValues(sources: JavaSources, names: ReadonlySet<string>): Promise<ToolValues> {
    if (![...names].some((name) => /^(java|jdeps|sourceRoots|classPath)/.test(name)))
      return { values: {} };
    const toolchain = await this.toolchain(sources);
    const wantsRoots = names.has('sourceRoots');
    const sets = wantsRoots || names.has('javaHelper') ? readLayout(sources) : [];
    const requestTo = (action: string): string => requestFor(sources, sets, [action]);
    const headers = wantsRoots
      ? await this.ask<Header>(sources, requestTo('headers'), 'while reading a class')
      : [];
    const folder = names.has('javaHelper') ? await this.helperFolder(toolchain) : undefined;
    const [sourceRoots, classPath] = [rootsOf(headers), jarsOf(sources)];
    return {
      values: {
        ...Object.fromEntries(
          ['java', 'javac', 'jdeps'].map((name) => [name, [programIn(toolchain.home, name)]]),
        ),
        javaHome: [toolchain.home],
        javaHelper: folder ? [...argsFor(folder, 'Jdeps'), REQUEST_FILE] : [],
        sourceRoots,
        classPath,
      },
      files: {
        ...(folder && { [REQUEST_FILE]: requestTo('compile') }),
        ...(wantsRoots && eclipseFiles(sourceRoots, classPath, sets[0]?.encoding)),
      },
    };
  }

  #encodingOf(sources: JavaSources, file: string): string {
    const encodings = remember(this.#encodings, sources.listing, () => {
      const sets = readLayout(sources);
      return new Map(sets.flatMap(({ files, encoding }) => files.map((one) => [one, encoding])));
    });
    return sources.config.encoding ?? encodings.get(file) ?? 'UTF-8';
  }

  async #askAbout<Part>(sources: JavaSources, file: string, action: string): Promise<Part> {
    const request = requestAbout(sources, file, this.#encodingOf(sources, file), action);
    return (await this.ask<Part>(sources, request, `while reading ${file}`))[0]!;
  }
}
