// The probes of a fixture that was shrunk for a name.
import { isResolved, type Definition, type Use } from '../../model/index.js';
import type { Probe } from '../../score/formats/index.js';
import {
  bindToNames,
  judgeFile,
  PROBE_KINDS,
  ProbeBinder,
  widthOf,
  type NameContext,
} from '../../score/index.js';
import type { Problem } from '../problem.js';
import { useOf, type NameFault } from './fault.js';

interface Planned {
  file: string;
  use: Use;
  definition: Definition;
  isExpected: boolean;
}

/** An unfinished result is big, and each try looks at all of its definitions. */
const MOST_TRIES = 20;

/** With the whole line and the plain name where those can mean nothing else. */
async function toProbe(
  context: NameContext,
  { file, use, definition, isExpected }: Planned,
): Promise<Probe | undefined> {
  const { line, column, name } = use;
  const part = (from: number, to?: number): string =>
    context.truth.texts.slice(file, line, from, to).trim();
  const finds = [part(1), part(column), part(1, column + widthOf(name)), name].filter(Boolean);
  const verdict = isExpected ? { expect_resolved: true } : { forbid_resolved: true };
  const kind = PROBE_KINDS[definition.kind];
  for (const find of finds) {
    for (const title of definition.spelling ? [definition.name, definition.id] : [definition.id]) {
      const probe = { name: title, kind, path: file, find, ...verdict };
      const bound = await bindToNames(probe, context);
      if (!('sites' in bound) || bound.definitions.some((one) => one !== definition)) continue;
      if (!isExpected || bound.sites.includes(use)) return probe;
    }
  }
  return undefined;
}

async function firstProbe(
  context: NameContext,
  plans: readonly Planned[],
  note: string,
): Promise<Probe[]> {
  for (const plan of plans.slice(0, MOST_TRIES)) {
    const probe = await toProbe(context, plan);
    if (probe) return [{ ...probe, note }];
  }
  return [];
}

/** The names that the tool gets right or, if it was not asked, all that the oracle resolves. */
function controlsOf({ outcome: { truth, names }, tool }: Problem, site: Use): Planned[] {
  return [...truth!.names.values()].flatMap((own) => {
    const uses = names
      ? judgeFile(tool, names.exam, names.answers, own).judged.flatMap(({ use, verdict }) =>
          verdict.kind === 'right' ? use : [],
        )
      : own.uses;
    return uses.flatMap((use) =>
      use !== site && isResolved(use.answer)
        ? { file: own.file, use, definition: use.answer.targets[0]!, isExpected: true }
        : [],
    );
  });
}

/** Those of the fault, and one each that a silent tool and an eager tool would fail. */
export function planNameProbes(
  problem: Problem,
  { kind, reference }: NameFault,
  note: string,
): Promise<{ probes: Probe[]; isComplete: boolean }> {
  const { best, oracle, outcome } = problem;
  const [truth, graph] = [outcome.truth!, outcome.graph!];
  const use = useOf(truth, reference)!;
  const targets = isResolved(use.answer) ? use.answer.targets : [];
  const plan = (definitions: readonly Definition[], isExpected: boolean): Planned[] =>
    definitions.map((definition) => ({ file: reference.site.file, use, definition, isExpected }));
  const { wrong } = reference;
  const mistaken = wrong
    ? truth.definitionsAt(wrong).filter((one) => one.spelling === wrong.name)
    : [];
  const likeness = ({ spelling }: Definition): number =>
    spelling === use.name ? 0 : spelling ? 1 : 2;
  const others = [...truth.names.values()]
    .flatMap(({ definitions }) => definitions)
    .filter((one) => !targets.some(({ file, name }) => one.file === file && one.name === name))
    .sort((left, right) => likeness(left) - likeness(right));

  return problem.inspect(best, async (subject) => {
    let derived: ReturnType<typeof oracle.derive> | undefined;
    const binder = new ProbeBinder({
      ...{ subject, graph, oracle },
      insight: async () => (await (derived ??= oracle.derive(subject))).insight(),
    });
    const first = (plans: Planned[], why: string): Promise<Probe[]> =>
      firstProbe({ subject, truth, binder }, plans, why);
    const own = await first(plan(targets, true), note);
    const refused = await first(
      plan(mistaken, false),
      own.length > 0 ? 'The tool pointed here.' : note,
    );
    const forbidden =
      refused.length > 0
        ? refused
        : await first(plan(others, false), 'A tool that links everything fails here.');
    // Once a miss or a phantom is in the baseline, a tool that says nothing would pass without it.
    const expected =
      kind === 'wrong'
        ? []
        : await first(controlsOf(problem, use), 'A tool that links nothing fails here.');
    return {
      probes: [...own, ...forbidden, ...expected],
      isComplete: forbidden.length > 0 && (kind === 'wrong' || expected.length > 0),
    };
  });
}
