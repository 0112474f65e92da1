// Boils a meaning down to resolved, external or unknown.
import {
  comparePositions,
  compareText,
  EXTERNAL,
  groupBy,
  remember,
  type Answer,
  type Definition,
} from '../../../model/index.js';
import type { Meaning, Origin } from './meaning.js';
import type { Members } from './members.js';
import type { Unit } from './unit.js';

const twinOf = (file: string): string => (file.endsWith('i') ? file.slice(0, -1) : `${file}i`);

const isShared = ({ isLocal, kind }: Definition): boolean => !isLocal || kind === 'parameter';

export class Answers {
  readonly #plain = new Map<unknown, Answer>();
  readonly #byName = new Map<string, Map<string, Definition[]>>();

  /** `definitions` are those of each file, which lack the writes to properties. */
  constructor(
    private readonly definitions: ReadonlyMap<string, Definition[]>,
    private readonly members: Members,
  ) {}

  of({ origins, via, reason, mayBeOverridden: open }: Meaning): Answer {
    if (reason) return remember(this.#plain, reason, () => ({ reason }));
    const outside = origins.filter(({ is }) => is === 'outside').length;
    if (outside > 0) return outside === origins.length ? EXTERNAL : { reason: 'conditional' };
    const lacking = origins.find((one) => one.is === 'module' && !one.unit);
    if (lacking?.is === 'module') return { reason: lacking.file ? 'excluded' : 'namespace' };
    const targets = origins.flatMap((origin) => this.#withTwins(definitionOf(origin)));
    const answer = {
      targets: targets.length > 1 ? inOrder(targets) : targets,
      via,
      basis: 'compiler',
    } as const;
    return open && this.members.isOverridden(open.type, open.key)
      ? { ...answer, isVirtual: true }
      : answer;
  }

  /** A stub and its source are both right. */
  #withTwins(definition: Definition): Definition[] {
    const file = twinOf(definition.file);
    const others = isShared(definition) && this.definitions.get(file);
    if (!others) return [definition];
    const byName = remember(this.#byName, file, () => groupBy(others.filter(isShared), nameOf));
    return [definition, ...(byName.get(nameOf(definition)) ?? [])];
  }
}

const nameOf = ({ kind, name }: Definition): string => (kind === 'module' ? '' : name);

const definitionOf = (origin: Origin): Definition =>
  origin.is === 'bound' ? origin.definition : (origin as { unit: Unit }).unit.definition;

const inOrder = (targets: readonly Definition[]): Definition[] =>
  [...new Set(targets)].sort(
    (left, right) => compareText(left.file, right.file) || comparePositions(left, right),
  );
