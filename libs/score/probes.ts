import { isAscii } from 'node:buffer';
import { join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { decodeLeniently, displayPath, positionAt, readTextFile } from '../files/index.js';
import { parsedFilesOf, readSource, type Definition, type Insight } from '../language/index.js';
import {
  amongFacts,
  didYouMean,
  InputError,
  LINKS,
  normalizePath,
  remember,
  validate,
  type Graph,
  type Pair,
} from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import { PROBES, type Probe } from './formats/index.js';

/** A probe that holds in the fixture, with the files of its definitions. */
export interface BoundProbe extends Probe {
  targets: string[];
}

interface Context {
  subject: Subject;
  graph: Graph;
  oracle: Oracle;
  insight: () => Promise<Insight>;
}

const isNamed = (full: string, name: string): boolean => full === name || full.endsWith(`.${name}`);

class ProbeBinder {
  readonly #context: Context;
  readonly #parsed: string[];
  readonly #isLinked: (pair: Pair) => boolean;
  readonly #bytes = new Map<string, Buffer>();
  readonly #texts = new Map<string, Promise<string[]>>();
  readonly #outlines = new Map<string, Promise<Definition[]>>();

  constructor(context: Context) {
    const { graph, subject } = context;
    this.#context = context;
    this.#parsed = parsedFilesOf(subject, graph);
    this.#isLinked = amongFacts(LINKS, graph.edges);
  }

  /** One file for each definition that a probe names, or what is wrong with the probe. */
  async bind(probe: Probe): Promise<string[] | string> {
    const { name, kind, path } = probe;
    if (!this.#parsed.includes(path))
      return `${path} is not a parsed source of the fixture.${didYouMean(path, this.#parsed)}`;
    const lost = await this.#lostText(probe);
    if (lost) return lost;
    const files = await this.#definitionFiles(probe);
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
    const scopes = (await this.#definitionsIn(path)).filter(
      (one) => one.kind !== 'variable' && isNamed(one.name, container),
    );
    if (scopes.length === 0) return `${path} has no function or class "${container}".`;
    if (scopes.some(({ line, endLine }) => holds(line, endLine))) return undefined;
    return `its text is gone: ${container} in ${path} does not hold ${JSON.stringify(find)}.`;
  }

  async #definitionFiles({ name, kind, path }: Probe): Promise<string[]> {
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
      for (const own of names) {
        const isQualified =
          isNamed(name, own) &&
          name !== own &&
          (await insight()).moduleFile?.(name.slice(0, -own.length - 1), path) === file;
        if (isNamed(own, name) || isQualified) files.push(file);
      }
    }
    return files;
  }
}

/** The fixture's probes. A file whose probes could not fail is an error. */
export async function readProbes(context: Context): Promise<BoundProbe[]> {
  const path = join(context.subject.root, PROBES.fileName);
  const text = readTextFile(path);
  if (text === undefined) return [];
  const label = displayPath(path);
  const starts = [...text.matchAll(/^[ \t]*\[\[\s*probe\s*\]\]/gm)].map(
    ({ index }) => positionAt(text, index).line,
  );
  const placeOf = (index: unknown): string =>
    starts[index as number] ? `${label}:${starts[index as number]}` : label;
  let value: unknown;
  try {
    value = parse(text);
  } catch (cause) {
    if (!(cause instanceof TomlError)) throw cause;
    throw new InputError(
      `${label}:${cause.line}:${cause.column}: ${cause.message.split('\n')[0]}`,
      { cause },
    );
  }

  const binder = new ProbeBinder(context);
  const bound: BoundProbe[] = [];
  const problems: string[] = [];
  for (const [index, probe] of validate(PROBES.schema, value, (keys) =>
    placeOf(keys[1]),
  ).probe.entries()) {
    const targets = await binder.bind(probe);
    if (typeof targets === 'string')
      problems.push(`${placeOf(index)}: probe "${probe.name}": ${targets}`);
    else bound.push({ ...probe, targets });
  }
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  if (bound.some((probe) => probe.forbid_resolved && probe.targets.length === 1)) return bound;
  throw new InputError(
    `${label}: a tool that links everything would pass these probes. Add one with forbid_resolved = true whose name and kind match exactly one definition.`,
  );
}
