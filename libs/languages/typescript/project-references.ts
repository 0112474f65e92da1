// Which projects refer to which. Nothing here walks all of them for each file.
import { remember } from '../../model/index.js';

export class ProjectReferences<Project> {
  /** Those that some loaded project refers to, in the order that they were met. */
  readonly referenced: Project[] = [];
  readonly #load: (project: Project) => Project[];
  readonly #direct = new Map<Project, ReadonlySet<Project>>();
  readonly #referenced = new Set<Project>();
  readonly #loaded = new Set<Project>();
  readonly #answers = new Map<Project, Map<Project, boolean>>();

  /** `load` reads the projects that one refers to. */
  constructor(load: (project: Project) => Project[]) {
    this.#load = load;
  }

  /** Reads all that the project refers to, directly or not. */
  loadAll(project: Project): void {
    if (this.#loaded.has(project)) return;
    // If a config is broken, none is noted, and so it throws each time.
    for (const one of this.#walk(project, (next) => !this.#loaded.has(next))) this.#loaded.add(one);
  }

  /** The project, then those that it refers to, directly or not, the nearest first. */
  from(project: Project): Project[] {
    return [...this.#walk(project, () => true)];
  }

  /** Whether a loaded project refers to another one, directly or not. */
  leads(project: Project, other: Project): boolean {
    if (project === other || !this.#referenced.has(other)) return false;
    const answers = remember(this.#answers, project, () => new Map<Project, boolean>());
    return remember(
      answers,
      other,
      () => this.#directOf(project).has(other) || this.#walk(project, () => true).has(other),
    );
  }

  #directOf(project: Project): ReadonlySet<Project> {
    return remember(this.#direct, project, () => {
      const direct = new Set(this.#load(project));
      for (const one of direct) {
        if (!this.#referenced.has(one)) this.referenced.push(one);
        this.#referenced.add(one);
      }
      return direct;
    });
  }

  #walk(project: Project, enters: (next: Project) => boolean): Set<Project> {
    const found = new Set([project]);
    for (const one of found)
      for (const next of this.#directOf(one)) if (enters(next)) found.add(next);
    return found;
  }
}
