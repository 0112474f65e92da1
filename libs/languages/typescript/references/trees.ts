// The trees that a program may hold, and the files that each one names.
import type ts from 'typescript';
import { EXTERNAL, InputError, remember, type Answer } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { MOST_DEPTH } from '../modules.js';
import type { Targets } from '../resolver.js';
import { isRelative } from '../specifiers.js';
import { jsxRuntimeOf } from '../undeclared.js';
import { walk } from '../walk.js';
import type { Fixture } from './fixture.js';
import { isRequireCall, loadedName } from './specifiers.js';

const is = loadCompiler();

export class Trees {
  readonly #fixture: Fixture;
  readonly #trees = new Map<string, ts.SourceFile | undefined>();
  readonly #files = new Map<string, string>();
  readonly #needs = new Map<string, string[]>();
  /** The imports that look local and do not resolve, each as its file and its name. */
  readonly #broken: ReadonlySet<string>;

  constructor(fixture: Fixture) {
    this.#fixture = fixture;
    for (const { file, source } of fixture.parsed) this.#files.set(source.fileName, file);
    this.#broken = new Set(fixture.blindSpots.map(({ file, name }) => `${file}\0${name}`));
  }

  /** A file that cannot be parsed or bound has none. */
  of(file: string): ts.SourceFile | undefined {
    return remember(this.#trees, file, () => {
      const source = file.endsWith('.json')
        ? this.#parseJson(file)
        : this.#fixture.modules.imported(file)?.source;
      if (source) this.#files.set(source.fileName, file);
      return source;
    });
  }

  /** The fixture's name for a tree. A `lib` file has none. */
  fileOf({ fileName }: ts.SourceFile): string | undefined {
    return this.#files.get(fileName);
  }

  /** Where a module's name leads, by the rules of the project that it is written in. */
  targetsOf(name: ts.StringLiteralLike, source = name.getSourceFile()): Targets {
    const { resolver } = this.#fixture;
    const file = this.fileOf(source);
    if (file === undefined) return {};
    const isRequired = isRequireCall(name.parent);
    const mode = is.isCallExpression(name.parent)
      ? is.ModuleKind[isRequired ? 'CommonJS' : 'ESNext']
      : is.getModeForUsageLocation(source, name, resolver.optionsOf(file));
    return resolver.resolve(
      { specifier: name.text, mode, isRequired: isRequired || undefined },
      file,
    );
  }

  /** The answer for all that comes from a module, if that module has no tree. */
  answerWithout(name: ts.StringLiteralLike): Answer | undefined {
    const { read } = this.targetsOf(name);
    const file = this.fileOf(name.getSourceFile())!;
    if (read !== undefined) {
      if (this.of(read)) return undefined;
      return { reason: this.#fixture.scans.has(read) ? 'too-deep' : 'excluded' };
    }
    if (isRelative(name.text) || this.#broken.has(`${file}\0${name.text}`))
      return { reason: 'unresolved' };
    // Nothing has judged whether the imports of a file that is no node look local.
    return this.#fixture.scans.has(file) ? EXTERNAL : { reason: 'excluded' };
  }

  /** The files and all that they lead to, each after those that it needs. */
  withNeeded(roots: Iterable<string>): string[] {
    const ordered: string[] = [];
    const seen = new Set<string>();
    const open = [{ file: '', rest: roots[Symbol.iterator]() }];
    while (open.length > 0) {
      const next = open.at(-1)!.rest.next();
      if (next.done) ordered.push(open.pop()!.file);
      else if (!seen.has(next.value) && this.of(next.value)) {
        const file = next.value;
        seen.add(file);
        open.push({ file, rest: remember(this.#needs, file, () => this.#neededBy(file)).values() });
      }
    }
    return ordered.slice(0, -1);
  }

  #neededBy(file: string): string[] {
    const { modules, resolver } = this.#fixture;
    const module = modules.imported(file);
    if (!module) return [];
    const { source, declared, nodes, firstJsx } = module;
    const runtime = firstJsx && jsxRuntimeOf(source, resolver.optionsOf(file));
    const request = runtime && { specifier: runtime, mode: source.impliedNodeFormat };
    return [
      ...source.referencedFiles.map(({ fileName }) => resolver.resolveReference(fileName, file)),
      ...source.typeReferenceDirectives.map((one) => resolver.resolveTypes(one, file)),
      request ? resolver.resolve(request, file).read : undefined,
      ...[...declared.values()].map(({ read }) => read).reverse(),
      ...nodes.map(loadedName).map((name) => name && this.targetsOf(name, source).read),
    ].filter((one) => one !== undefined);
  }

  #parseJson(file: string): ts.SourceFile | undefined {
    const { tree } = this.#fixture;
    try {
      const text = tree.read(file);
      if (text === undefined) return undefined;
      const source = is.createSourceFile(tree.absolute(file), text, is.ScriptTarget.JSON);
      return walk(source, () => {}) > MOST_DEPTH ? undefined : source;
    } catch (error) {
      // The edges do not read a JSON file, so one that is too big or too deep stops nothing.
      if (error instanceof RangeError || error instanceof InputError) return undefined;
      throw error;
    }
  }
}
