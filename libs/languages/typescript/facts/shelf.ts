// The facts of each file, from the parse cache where they are there.
import type ts from 'typescript';
import { digestBytes, digestPackageFiles, type ParseCache } from '../../../files/index.js';
import type { SyntaxProblem } from '../../../language/index.js';
import { remember } from '../../../model/index.js';
import { compilerVersion } from '../compiler.js';
import type { Modules } from '../modules.js';
import { programOf } from '../programs.js';
import type { Request, Resolver } from '../resolver.js';
import { optionsThatMatter } from '../shared-programs.js';
import type { FileFacts } from './facts.js';
import { readFacts } from './sites.js';

let salt: string | undefined;

export class Shelf {
  readonly #modules: Modules;
  readonly #resolver: Resolver;
  readonly #cache: ParseCache | undefined;
  readonly #facts = new Map<string, FileFacts | SyntaxProblem>();
  readonly #keys = new Map<string, string>();
  readonly #options = new Map<ts.CompilerOptions, string>();
  readonly #needs = new Map<string, (string | undefined)[]>();

  constructor(modules: Modules, resolver: Resolver, cache: ParseCache | undefined) {
    this.#modules = modules;
    this.#resolver = resolver;
    this.#cache = cache;
  }

  read(file: string): FileFacts | SyntaxProblem {
    return remember(this.#facts, file, () =>
      this.#stored(
        () => this.#keyOf(file),
        () => this.#parse(file),
      ),
    );
  }

  /** The facts of a file that a program can hold. */
  imported(file: string | undefined): FileFacts | undefined {
    return this.#modules.ifBound(file, (one) => this.read(one));
  }

  /** The file of a program that a declaration in `file` leads to. */
  targetOf(request: Request, file: string): string | undefined {
    const { read } = this.#resolver.resolve(request, file);
    return this.imported(read) && read;
  }

  /** These files, and all that their declarations lead to. */
  withNeeded(files: Iterable<string>): Set<string> {
    const all = new Set(files);
    for (const file of all)
      for (const needed of this.#neededBy(file)) if (needed !== undefined) all.add(needed);
    return all;
  }

  /** The answer to a question about a program of these files. It is stored under all of them. */
  answer<Answer extends object>(
    question: unknown,
    files: readonly string[],
    work: () => Answer,
  ): Answer {
    const inputs = (): unknown => files.map((file) => [this.#keyOf(file), this.#neededBy(file)]);
    return this.#stored(() => digestBytes(JSON.stringify([question, inputs()])), work);
  }

  #neededBy(file: string): (string | undefined)[] {
    return remember(this.#needs, file, () =>
      this.imported(file)!
        .namings.filter(({ by }) => by === 'declaration')
        .map((naming) => this.targetOf(naming, file)),
    );
  }

  #stored<Value extends object>(keyOf: () => string, work: () => Value): Value {
    if (!this.#cache) return work();
    const key = keyOf();
    const stored = this.#cache.read(key) as Value | undefined;
    if (stored !== undefined) return stored;
    const value = work();
    // A syntax error may be no more than a stack that ran out.
    if (!('message' in value)) this.#cache.write(key, value);
    return value;
  }

  #keyOf(file: string): string {
    return remember(this.#keys, file, () => {
      salt ??= `TypeScript ${compilerVersion()} ${digestPackageFiles(['dist'], '.js')}`;
      const options = this.#resolver.optionsOf(file);
      const shown = remember(this.#options, options, () =>
        digestBytes(JSON.stringify(optionsThatMatter(options))),
      );
      const about = JSON.stringify([salt, file, shown, this.#resolver.formatOf(file)]);
      return digestBytes(about + this.#modules.inputOf(file));
    });
  }

  #parse(file: string): FileFacts | SyntaxProblem {
    const module = this.#modules.readOnce(file);
    if (!('source' in module)) return module;
    const options = this.#resolver.optionsOf(file);
    let checker: ts.TypeChecker | undefined;
    // With nothing resolved, not even to itself, the answer holds wherever the file is.
    const alone = { ...module, declared: new Map() };
    return readFacts(
      module,
      options,
      () => (checker ??= programOf([alone], options).getTypeChecker()),
    );
  }
}
