import { isUtf8 } from 'node:buffer';
import pLimit from 'p-limit';
import { ByteText, targetOf, ToolchainCompiler } from '../../language/bridge/index.js';
import {
  readSource,
  selectFiles,
  type Derivation,
  type Explanation,
  type Outline,
  type ToolValues,
} from '../../language/index.js';
import { remember, type FactName } from '../../model/index.js';
import { Analyzer, type Analysis } from './analysis.js';
import { readCrates, type Crate } from './crates.js';
import { toDerivation, type Reading } from './derive.js';
import { dataFiles, rustFiles } from './included.js';
import { outlineOf } from './outline.js';
import { Rustc } from './rustc.js';
import { uriOf } from './server.js';
import { Session } from './session.js';
import type { RustSettings, RustSources } from './settings.js';
import { Source, type Node } from './syntax.js';
import { findTools, RUST, type Tools } from './toolchain.js';

const FILES_AT_ONCE = 4;
const NO_LIBRARY =
  'The sources of Rust\'s library are not installed, so what flows from it is unknown. Run "rustup component add rust-src".';

const open = (sources: RustSources, file: string): Source =>
  new Source(file, new ByteText(readSource(sources, file)));

async function compile(
  rustc: Rustc,
  crates: readonly Crate[],
  all: ReadonlyMap<string, Source>,
  checks: boolean,
): Promise<Pick<Reading, 'compiled' | 'errors' | 'syntaxErrors'>> {
  const readings = await Promise.all(
    crates.map(async (crate) => {
      const { files = [], errors } = await rustc.read(crate, checks);
      const syntaxErrors = await rustc.syntaxErrors(crate, errors, all);
      return { files, errors, syntaxErrors };
    }),
  );
  return {
    compiled: new Set(readings.flatMap(({ files }) => files)),
    errors: readings.flatMap(({ errors }) => errors),
    syntaxErrors: readings.flatMap(({ syntaxErrors }) => syntaxErrors),
  };
}

export class RustCompiler extends ToolchainCompiler<RustSettings> {
  readonly #tools = new Map<string, Promise<Tools>>();
  readonly #sessions = new Map<Tools, Session>();

  constructor() {
    super(RUST);
  }

  override async identify(sources: RustSources): Promise<string> {
    return (await this.#toolsFor(sources)).name;
  }

  override async explain(sources: RustSources): Promise<Explanation> {
    return { ...(await super.explain(sources)), version: await this.identify(sources) };
  }

  async derive(sources: RustSources, kinds: readonly FactName[]): Promise<Derivation> {
    const tools = await this.#toolsFor(sources);
    const session = remember(this.#sessions, tools, () => new Session(tools));
    const selected = selectFiles(sources, ['.rs']);
    const all = new Map(
      [...new Set([...rustFiles(sources), ...selected])].map((file) => [file, open(sources, file)]),
    );
    const nodes = selected.map((file) => all.get(file)!);
    const crates = readCrates(sources).filter(
      ({ root }) => all.has(root) && isUtf8(all.get(root)!.plain),
    );
    const wantsNames = kinds.includes('references');
    const common = { compiler: (await this.toolchain(sources)).name, wantsNames };
    const unlinked = (source: Source): Analysis => ({ source, isLinked: false, names: [] });
    if (crates.length === 0)
      return toDerivation(sources, {
        ...common,
        analyses: nodes.map(unlinked),
        compiled: new Set(),
        errors: [],
        syntaxErrors: [],
      });

    const files = new Map([
      ...[...all].map(([file, { plain }]) => [file, plain] as const),
      ...dataFiles(sources).map((file) => [file, Buffer.alloc(0)] as const),
    ]);
    const { timeoutSeconds } = sources.limits;
    return session.use(timeoutSeconds, async (server) => {
      const { scratch, ready } = session.show(server, crates, files);
      const analyzer = new Analyzer(server, scratch.root, all);
      const analyze = async (source: Source): Promise<Analysis> =>
        isUtf8(source.plain)
          ? analyzer.analyze(source, {
              wantsBases: wantsNames,
              hasTests: crates[0]!.cfg.includes('test'),
            })
          : unlinked(source);
      const [compiled, analyses] = await Promise.all([
        compile(new Rustc(tools, scratch, timeoutSeconds), crates, all, sources.isPartial ?? false),
        ready.then(() => pLimit(FILES_AT_ONCE).map(nodes, analyze)),
      ]).catch(async (error: unknown) => {
        // Work that is still under way must not meet the next fixture.
        await session.close();
        throw error;
      });
      const warnings = tools.library ? [] : [NO_LIBRARY];
      return { ...toDerivation(sources, { ...common, ...compiled, analyses }), warnings };
    });
  }

  async outline(sources: RustSources, file: string): Promise<Outline> {
    const tools = await this.#toolsFor(sources);
    const source = open(sources, file);
    const session = remember(this.#sessions, tools, () => new Session(tools));
    const tree = await session.use(sources.limits.timeoutSeconds, (server) => {
      // Signs of the same length stand in for what is not UTF-8, so that the places hold.
      server.show(
        server.sparePath,
        isUtf8(source.plain)
          ? source.plain.toString()
          : source.plain.toString('latin1').replace(/[^\0-\x7f]/g, '?'),
      );
      return server.ask<string>('rust-analyzer/viewSyntaxTree', {
        textDocument: { uri: uriOf(server.sparePath) },
      });
    });
    return outlineOf(source, JSON.parse(tree) as Node);
  }

  async toolValues(sources: RustSources, names: ReadonlySet<string>): Promise<ToolValues> {
    const rustc = names.has('rustc') ? [(await this.#toolsFor(sources)).rustc.file] : [];
    const { config } = sources;
    return { values: { rustc, target: [targetOf(config)], features: config.features ?? [] } };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((session) => session.close()));
  }

  async #toolsFor(sources: RustSources): Promise<Tools> {
    const toolchain = await this.toolchain(sources);
    const target = targetOf(sources.config);
    // Nx gives each task variables of its own, which must not keep the tasks from sharing a server.
    const { PATH, FIXTURE_ORACLE_RUST_ANALYZER } = toolchain.program.environment;
    const key = JSON.stringify([
      toolchain.name,
      toolchain.home,
      target,
      PATH,
      FIXTURE_ORACLE_RUST_ANALYZER,
    ]);
    return remember(this.#tools, key, () =>
      findTools(toolchain, target, sources.limits.timeoutSeconds),
    );
  }
}
