// Judges what a tool says of one name.
import {
  comparePositions,
  isResolved,
  type Definition,
  type Resolved,
  type Use,
} from '../../model/index.js';
import type { Tool } from '../tools.js';
import { isOutside, type Place } from './answers.js';
import { isOtherMeaning, isRebinding, writesTo, type NearMiss } from './bindings.js';
import { OMISSIONS, overrides, TOLERANCES } from './tolerances.js';
import type { Truth } from './truth.js';

export type Verdict =
  /** `agreed` is for an external name that the tool does not place in the fixture. */
  | { kind: 'right' | 'via' | 'agreed' | 'unconfirmed' | 'unjudged' | 'unanswered' | 'missed' }
  | { kind: 'tolerated'; as: string }
  | { kind: 'wrong' | 'phantom'; faulty: readonly Place[] };

export interface Judged {
  file: string;
  use: Use;
  verdict: Verdict;
  /** All that the tool said of it. */
  places: readonly Place[];
}

export const isFault = ({ kind }: Verdict): boolean =>
  kind === 'wrong' || kind === 'missed' || kind === 'phantom';

const RIGHT: Verdict = { kind: 'right' };

export class Judge {
  readonly #truth: Truth;
  readonly #tool: Tool;

  constructor(truth: Truth, tool: Tool) {
    this.#truth = truth;
    this.#tool = tool;
  }

  verdictOn(file: string, use: Use, places: readonly Place[]): Verdict {
    const { answer } = use;
    if (isResolved(answer)) return this.#ofResolved(file, use, answer, places);
    const inside = places.filter((place) => !isOutside(place));
    if ('reason' in answer) return { kind: inside.length > 0 ? 'unjudged' : 'unanswered' };
    // An embedded field of Go is defined by the very name that means its type.
    const isItself = (place: Place): boolean =>
      this.#truth
        .definitionsAt(place)
        .some(
          (one) =>
            one.file === file && one.spelling === use.name && comparePositions(one, use) === 0,
        );
    if (inside.every(isItself)) return { kind: 'agreed' };
    const faulty = inside.filter((place) => !this.#isExternalImport(file, use, place));
    if (faulty.length === 0) return { kind: 'via' };
    const as = this.#toleranceFor({ truth: this.#truth, file, use, targets: [] }, faulty);
    return as ? { kind: 'tolerated', as } : { kind: 'phantom', faulty };
  }

  /** One right place among wrong ones is wrong, or a tool could pass by listing every namesake. */
  #ofResolved(file: string, use: Use, answer: Resolved, places: readonly Place[]): Verdict {
    const truth = this.#truth;
    if (places.length === 0) {
      const as = this.#tool.tolerate?.find((name) => OMISSIONS[name]?.(truth, file, use));
      return as ? { kind: 'tolerated', as } : { kind: 'missed' };
    }
    const { targets } = answer;
    const others = places.filter((place) => !this.#isRight(answer, place));
    if (others.length === 0) return RIGHT;
    const hasRight = others.length < places.length;
    if (answer.basis === 'observed') return hasRight ? RIGHT : { kind: 'unconfirmed' };

    const isCompanion = (place: Place): boolean =>
      isOutside(place) ||
      writesTo(truth, place, targets) ||
      [isRebinding, isOtherMeaning].some((holds) => holds({ truth, file, use, targets, place }));
    const mayStop = hasRight || !this.#tool.followImports;
    const faulty = others.filter(
      (place) =>
        !(hasRight && isCompanion(place)) && !(mayStop && this.#isOnTheWay(file, use, place)),
    );
    if (faulty.length === 0) return hasRight ? RIGHT : { kind: 'via' };
    const as = this.#toleranceFor({ truth, file, use, targets, hasRight }, faulty);
    if (as) return hasRight ? RIGHT : { kind: 'tolerated', as };
    return { kind: 'wrong', faulty };
  }

  #isRight({ targets, basis, isVirtual }: Resolved, place: Place): boolean {
    if (targets.some((target) => this.#truth.matches(place, target))) return true;
    if (basis === 'observed')
      return this.#isRelated(place, targets, (found, target) => overrides(target, found));
    return isVirtual === true && this.#isRelated(place, targets, overrides);
  }

  #isRelated(
    place: Place,
    targets: readonly Definition[],
    holds: (found: Definition, target: Definition) => boolean,
  ): boolean {
    return this.#truth
      .definitionsAt(place)
      .some((found) => targets.some((target) => holds(found, target)));
  }

  /** `import a as b` has two names, and a tool may give either, or the start of the statement. */
  #isOnTheWay(file: string, use: Use, place: Place): boolean {
    const truth = this.#truth;
    const { via, targets } = use.answer as Resolved;
    const own = { file, line: use.line, column: use.column, name: use.name };
    const isItself = use.role === 'import' || truth.definitionsAt(own)[0]?.spelling === use.name;
    const steps = isItself ? [own, ...via] : via;
    const leadsThere = ({ role, answer }: Use): boolean =>
      role === 'import' &&
      isResolved(answer) &&
      answer.targets.some((one) => targets.includes(one));
    // To import from a submodule binds its name in the package.
    const bindsModule = (): boolean =>
      targets.some(({ spelling }) => spelling === '') &&
      truth.usesAt(place).some(({ role }) => role === 'import') &&
      truth.usesAt({ file: place.file, line: place.line }).some(leadsThere);
    return (
      (use.role !== 'import' && bindsModule()) ||
      steps.some((step) => truth.matches(place, { ...step, spelling: step.name })) ||
      ([own, ...via].some((step) => step.file === place.file) &&
        truth.usesAt(place).some(leadsThere))
    );
  }

  /** A tool that cannot see a package can only point at the statement that imports from it. */
  #isExternalImport(file: string, use: Use, place: Place): boolean {
    const truth = this.#truth;
    const isImport = ({ role, answer }: Use): boolean => role === 'import' && !isResolved(answer);
    // A member or a keyword of what was imported can only lead to that import.
    const isPart =
      use.role === 'import' ||
      (place.column !== undefined &&
        // An import's path is a name that starts after its quote.
        [0, 1].some((step) =>
          truth.usesAt({ ...place, column: place.column! + step }).some(isImport),
        ));
    const onLine = truth.usesAt({ file: place.file, line: place.line }).filter(isImport);
    return (
      !this.#tool.followImports &&
      truth.usesAt(place).every((one) => isImport(one) || place.column === undefined) &&
      onLine.some(({ name }) => name === use.name || (place.file === file && isPart))
    );
  }

  /** Each of the places must be of some tolerated kind. The first one's is the answer. */
  #toleranceFor(miss: Omit<NearMiss, 'place'>, places: readonly Place[]): string | undefined {
    const kinds = places.map((place) =>
      this.#tool.tolerate?.find((name) => TOLERANCES[name]?.({ ...miss, place })),
    );
    return kinds.every(Boolean) ? kinds[0] : undefined;
  }
}
