// Boils a meaning down to resolved, external or unknown.
import {
  comparePositions,
  compareText,
  EXTERNAL,
  groupBy,
  remember,
  type Answer,
  type Definition,
  type Reason,
} from '../../../model/index.js';
import type { Meaning } from './meaning.js';
import type { Overrides } from './overrides.js';

const twinOf = (file: string): string => (file.endsWith('i') ? file.slice(0, -1) : `${file}i`);

const isShared = ({ isLocal, kind }: Definition): boolean => !isLocal || kind === 'parameter';

export class Answers {
  readonly #unknown = new Map<Reason, Answer>();
  /** For a file with a stub, or a stub with a source, the other one's definitions by their names. */
  readonly #twins = new Map<string, Map<string, Definition[]>>();

  constructor(
    definitions: ReadonlyMap<string, Definition[]>,
    private readonly overrides: Overrides,
  ) {
    for (const file of definitions.keys()) {
      const others = definitions.get(twinOf(file));
      if (others) this.#twins.set(file, groupBy(others.filter(isShared), nameOf));
    }
  }

  of({ origins, via, reason, mayBeOverridden: open }: Meaning): Answer {
    if (reason) return remember(this.#unknown, reason, () => ({ reason }));
    const isVirtual = open && this.overrides.canDiffer(open.owner, open.key);
    let targets: Definition[] = [];
    for (const origin of origins) {
      if (origin.is === 'outside')
        return !isVirtual && origins.every(({ is }) => is === 'outside')
          ? EXTERNAL
          : { reason: 'conditional' };
      if (origin.is === 'module' && !origin.unit)
        return { reason: origin.file ? 'excluded' : 'namespace' };
      const definition = origin.is === 'bound' ? origin.definition : origin.unit!.definition;
      const twins =
        isShared(definition) && this.#twins.get(definition.file)?.get(nameOf(definition));
      targets =
        targets.length > 0 || twins ? [...targets, definition, ...(twins || [])] : [definition];
    }
    if (targets.length > 1) targets = inOrder(targets);
    return { targets, via, basis: 'compiler', isVirtual };
  }
}

const nameOf = ({ kind, name }: Definition): string => (kind === 'module' ? '' : name);

const inOrder = (targets: readonly Definition[]): Definition[] =>
  [...new Set(targets)].sort(
    (left, right) => compareText(left.file, right.file) || comparePositions(left, right),
  );
