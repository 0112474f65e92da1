// What a probe asks of a tool that gives edges: whether two files are linked.
import { isAscii } from 'node:buffer';
import { decodeLeniently } from '../../files/index.js';
import { parsedFilesOf, readSource, type Definition, type Insight } from '../../language/index.js';
import {
  amongFacts,
  didYouMean,
  LINKS,
  normalizePath,
  remember,
  type Graph,
  type Pair,
} from '../../model/index.js';
import type { Oracle, Subject } from '../../oracle/index.js';
import type { Probe } from '../formats/index.js';

export interface ProbeContext {
  subject: Subject;
  graph: Graph;
  oracle: Oracle;
  insight: () => Promise<Insight>;
}

export const isNamed = (full: string, name: string): boolean =>
  full === name || full.endsWith(`.${name}`);

export class ProbeBinder {
  readonly #context: ProbeContext;
  readonly #parsed: string[];
  readonly #isLinked: (pair: Pair) => boolean;
  readonly #bytes = new Map<string, Buffer>();
  readonly #texts = new Map<string, Promise<string[]>>();
  readonly #outlines = new Map<string, Promise<Definition[]>>();

  constructor(context: ProbeContext) {
    const { graph, subject } = context;
    this.#context = context;
    this.#parsed = parsedFilesOf(subject, graph);
    this.#isLinked = amongFacts(LINKS, graph.edges);
  }

  /** Why no tool could be asked about a probe's text, if none could. */
  async findRot(probe: Probe): Promise<string | undefined> {
    const { path } = probe;
    if (!this.#parsed.includes(path))
      return `${path} is not a parsed source of the fixture.${didYouMean(path, this.#parsed)}`;
    return this.#lostText(probe);
  }

  /** The files of its definitions, or why edges cannot speak of it. */
  async bind(probe: Probe): Promise<string[] | string> {
    const { name, kind, path } = probe;
    const files = await this.definitionFiles(probe);
    if (files.length === 0) return `the fixture has no ${kind} "${name}".`;
    if (files.every((file) => file === path))
      return `"${name}" is defined in ${path} itself, and there are no self edges.`;
    const linked = files.find((target) => this.#isLinked({ source: path, target }));
    if (probe.forbid_resolved && linked)
      return `it contradicts the oracle, which links ${path} to ${linked}.`;
    if (probe.expect_resolved && !linked)
      return `it contradicts the oracle, which does not link ${path} to ${files.join(' or ')}.`;
    return files;
  }

  async containersIn(path: string, container: string): Promise<Definition[]> {
    return (await this.#definitionsIn(path)).filter(
      (one) => one.kind !== 'variable' && isNamed(one.name, container),
    );
  }

  /** Whether a probe's name is `own` with the module of `file` before it. */
  async isQualified({ name, path }: Probe, own: string, file: string): Promise<boolean> {
    if (!name.endsWith(`.${own}`)) return false;
    const insight = await this.#context.insight();
    return insight.moduleFile?.(name.slice(0, -own.length - 1), path) === file;
  }

  /** As the compiler decodes it, and as UTF-8, which is how some stored probes quote a file. */
  #textsOf(file: string): Promise<string[]> {
    const { oracle, subject } = this.#context;
    return remember(this.#texts, file, async () =>
      [await oracle.readText(subject, file), decodeLeniently(readSource(subject, file))].map(
        (text) => text.replace(/\r\n?/g, '\n'),
      ),
    );
  }

  /** Every file is searched, so the compiler decodes only those that are not plain ASCII. */
  async #mentions(file: string, name: string): Promise<boolean> {
    const { subject } = this.#context;
    const bytes = remember(this.#bytes, file, () => readSource(subject, file));
    if (isAscii(bytes) && !bytes.includes(0)) return bytes.includes(name);
    return (await this.#textsOf(file)).some((text) => text.normalize('NFKC').includes(name));
  }

  #definitionsIn(file: string): Promise<Definition[]> {
    const { oracle, subject } = this.#context;
    return remember(
      this.#outlines,
      file,
      async () => (await oracle.outline(subject, file)).definitions,
    );
  }

  async #lostText({ path, container, find }: Probe): Promise<string | undefined> {
    const texts = await this.#textsOf(path);
    const sought = find.replace(/\r\n?/g, '\n');
    const holds = (line: number, endLine?: number): boolean =>
      texts.some((text) =>
        text
          .split('\n')
          .slice(line - 1, endLine)
          .join('\n')
          .includes(sought),
      );
    if (container === undefined)
      return holds(1)
        ? undefined
        : `its text is gone: ${path} does not hold ${JSON.stringify(find)}.`;
    const scopes = await this.containersIn(path, container);
    if (scopes.length === 0) return `${path} has no function or class "${container}".`;
    if (scopes.some(({ line, endLine }) => holds(line, endLine))) return undefined;
    return `its text is gone: ${container} in ${path} does not hold ${JSON.stringify(find)}.`;
  }

  /** One file for each definition that a probe names. */
  async definitionFiles(probe: Probe): Promise<string[]> {
    const { name, kind, path } = probe;
    const { graph, insight } = this.#context;
    if (kind === 'module') {
      const file = graph.files.includes(normalizePath(name))
        ? normalizePath(name)
        : (await insight()).moduleFile?.(name, path);
      return file !== undefined && graph.files.includes(file) ? [file] : [];
    }
    const files: string[] = [];
    const last = name.split('.').at(-1)!;
    const mayDefine = await Promise.all(this.#parsed.map((file) => this.#mentions(file, last)));
    for (const file of this.#parsed.filter((_, at) => mayDefine[at])) {
      // Overloads are one definition.
      const names = new Set(
        (await this.#definitionsIn(file)).filter((one) => one.kind === kind).map((one) => one.name),
      );
      for (const own of names)
        if (isNamed(own, name) || (await this.isQualified(probe, own, file))) files.push(file);
    }
    return files;
  }
}
