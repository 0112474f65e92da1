// Asks the checker what syntax cannot decide. A program holds only the files that can matter.
import type ts from 'typescript';
import { groupBy, remember } from '../../model/index.js';
import type { Shelf } from './facts/shelf.js';
import type { Module, Modules } from './modules.js';
import { Planned } from './programs.js';
import type { Projects } from './projects.js';
import { optionsThatMatter, sharePrograms, type Plan } from './shared-programs.js';

export class Questions {
  readonly #modules: Modules;
  readonly #shelf: Shelf;
  readonly #projects: Projects;
  readonly #nodes: readonly string[];
  #plans: ReadonlyMap<string, Plan> | undefined;
  readonly #whole = new Map<Plan, Planned>();

  /** `nodes` are those that a program can hold. */
  constructor(modules: Modules, shelf: Shelf, projects: Projects, nodes: readonly string[]) {
    this.#modules = modules;
    this.#shelf = shelf;
    this.#projects = projects;
    this.#nodes = nodes;
  }

  /** A checker that sees all of a node's project. */
  checkerOf(file: string): ts.TypeChecker {
    const plan = this.#planOf(file);
    const planned = remember(this.#whole, plan, () => new Planned(this.#modules, plan));
    return planned.program.getTypeChecker();
  }

  /**
   * Gives what `work` says of each node in `asked`. Of a node's imports, only those that are listed
   * with it are sure to be followed. `topic` tells one `work` from another in the cache.
   */
  ask<Answer>(
    topic: string,
    asked: ReadonlyMap<string, readonly string[]>,
    work: (module: Module, planned: Planned) => Answer,
  ): Map<string, Answer> {
    const shelf = this.#shelf;
    const answers = new Map<string, Answer>();
    for (const [{ options, files: all }, own] of groupBy([...asked.keys()], (file) =>
      this.#planOf(file),
    )) {
      const needed = shelf.withNeeded([
        ...all.filter((file) => shelf.imported(file)!.isFelt),
        ...own.flatMap((file) => asked.get(file)!),
      ]);
      for (const file of own) needed.add(file);
      const files = all.filter((file) => needed.has(file));
      const planned = new Planned(this.#modules, { options, files, own });
      shelf
        .answer([topic, optionsThatMatter(options), own], files, () =>
          own.map((file) => work(this.#modules.imported(file)!, planned)),
        )
        .forEach((answer, index) => answers.set(own[index]!, answer));
    }
    return answers;
  }

  #planOf(file: string): Plan {
    this.#plans ??= new Map(
      sharePrograms(this.#eachProject(), (one) => this.#shelf.imported(one)!.isFelt).flatMap(
        (plan) => plan.own.map((one) => [one, plan]),
      ),
    );
    return this.#plans.get(file)!;
  }

  *#eachProject(): Generator<Plan> {
    for (const [{ options }, own] of groupBy(this.#nodes, (file) => this.#projects.of(file)))
      yield { options, files: [...this.#shelf.withNeeded(own)], own };
  }
}
