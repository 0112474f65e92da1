// What the parts of a report ask of one fixture. Each answer is worked out once.
import type { Derivation, Insight } from '../language/index.js';
import { remember, splitLines, type Edge, type Graph } from '../model/index.js';
import type { Generation, Oracle, Subject } from '../oracle/index.js';
import { openTruth, type Truth } from '../score/index.js';
import type { SiteData } from './client/data.js';
import { siteExcerpt, spellingsOf } from './excerpts.js';

export class Reading {
  readonly graph: Graph;
  readonly #lines = new Map<string, Promise<string[]>>();
  #insight?: Insight;
  #truth?: Promise<Truth>;

  constructor(
    readonly oracle: Oracle,
    readonly subject: Subject,
    /** The compiler's own word, before the overrides. */
    readonly derivation: Derivation,
    readonly generation: Generation,
  ) {
    this.graph = generation.graph;
  }

  get insight(): Insight {
    return (this.#insight ??= this.derivation.insight());
  }

  /** Only of a language that has references. They are derived now, if nothing asked before. */
  truth(): Promise<Truth> {
    const { oracle, subject, generation } = this;
    const open = async (): Promise<Truth> => {
      const { references } = generation.references
        ? generation
        : await oracle.generate(subject, { references: true });
      return openTruth(oracle, subject, references!);
    };
    return (this.#truth ??= open());
  }

  linesOf(file: string, cell?: number): Promise<string[]> {
    return remember(this.#lines, `${file}\0${cell}`, async () =>
      splitLines(await this.oracle.readText(this.subject, file, cell)),
    );
  }

  spellingsOf(file: string): string[] {
    return spellingsOf(this.subject.language.files, file);
  }

  sitesOf({ source, target, sites }: Edge): Promise<SiteData[]> {
    const spellings = this.spellingsOf(target);
    const each = sites.map(async ({ cell, line, container }) => ({
      cell,
      line,
      container: container ?? undefined,
      excerpt: siteExcerpt(await this.linesOf(source, cell), line, spellings),
    }));
    return Promise.all(each);
  }
}
