// Holds the compiler's answers to what a real test suite calls, and times the observing.
import { join } from 'node:path';
import type { Scenario } from '../../../libs/crystallize/formats/index.js';
import { openForScenarios } from '../../../libs/crystallize/index.js';
import { writeSafely } from '../../../libs/files/index.js';
import {
  countNames,
  InputError,
  isResolved,
  type Definition,
  type NameIndex,
  type Resolved,
} from '../../../libs/model/index.js';
import { locateFolder, type Oracle } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { printFigure, printSeconds, run } from '../measure.js';
import { CLI } from '../peers.js';
import { EXITS_WELL, watchAll } from './watch-all.js';

export interface Suite {
  root: string;
  scenario: Scenario;
  /** The folder that holds its package. */
  path: string;
}

export function declareSuite({ root, scenario }: Suite): void {
  writeSafely(
    join(root, 'oracle.scenarios.json'),
    JSON.stringify({ scenarios: { tests: scenario } }),
  );
  const config = { language: 'python', references: true, allowUnparsed: ['**'] };
  writeSafely(join(root, 'oracle.config.json'), JSON.stringify(config));
  if (scenario.claims) writeSafely(join(root, EXITS_WELL.file), EXITS_WELL.text);
}

const standsBefore = (one: Definition, targets: readonly Definition[]): boolean =>
  one.overrides?.some((base) => targets.includes(base) || standsBefore(base, targets)) ?? false;

const allows = ({ targets, isVirtual }: Resolved, reached: Definition): boolean =>
  targets.includes(reached) || (isVirtual === true && standsBefore(reached, targets));

const isCode = ({ kind }: Definition): boolean => ['function', 'method', 'class'].includes(kind);

const idsOf = (all: readonly Definition[]): string =>
  all
    .slice(0, 3)
    .map(({ id }) => id)
    .join(', ');

/** A name that means a variable says nothing of what a call of it reaches, so it is not compared. */
export async function compareResolved(oracle: Oracle, { root, scenario }: Suite): Promise<void> {
  const { failure, calls } = await watchAll(oracle, root, scenario);
  if (failure) throw new InputError(failure);
  let compared = 0;
  const differences: string[] = [];
  for (const { file, use, reached } of calls) {
    const { answer, line, column, name } = use;
    if ('reason' in answer || (isResolved(answer) && !answer.targets.every(isCode))) continue;
    compared += 1;
    const others = reached.filter((one) => !isResolved(answer) || !allows(answer, one));
    const said = isResolved(answer) ? idsOf(answer.targets) : 'external';
    if (others.length > 0)
      differences.push(
        `${file}:${line}:${column} ${name} is ${said}, and reached ${idsOf(others)}`,
      );
  }
  printFigure('answered calls that ran', compared);
  printFigure('of those, that reached something else', differences.length);
  for (const text of differences) console.log(`    ${text}`);
}

function printShares(when: string, index: NameIndex): void {
  const { resolved, external, unknown } = countNames(index);
  const calls = index.files.flatMap(({ uses }) => uses.filter(({ role }) => role === 'call'));
  printFigure(`unknown names, ${when}`, unknown);
  printFigure(`unknown calls, ${when}`, calls.filter(({ answer }) => 'reason' in answer).length);
  printFigure(
    `names not unknown, ${when}, %`,
    100 - (100 * unknown) / (resolved + external + unknown),
  );
}

/** The suite alone has the tracer's flags, so that neither side gains from bytecode or assertions. */
export async function timeAlone({ root, scenario, path }: Suite, python: string): Promise<number> {
  const { pytest, entry, args = [] } = scenario;
  const words = pytest ? ['-m', 'pytest', '--assert=plain', '-q', ...pytest] : [entry!, ...args];
  const env = { PYTHONPATH: join(root, path), PYTHONHASHSEED: '1' };
  return run({ command: [python, '-B', ...words], options: { cwd: root, env } });
}

/** The whole command is timed: deriving the references and copying the fixture too. */
export function timeObserved({ root }: Suite, python: string, runs: number): Promise<number> {
  return run({
    command: [...CLI, 'observe', '--calls', root, '--python', python, '--runs', String(runs)],
    options: { stdout: 'inherit' },
  });
}

export async function countResolved(oracle: Oracle, { root }: Suite): Promise<void> {
  const subject = await openForScenarios(locateFolder(root), thisCaller());
  const derived = await oracle.derive(subject, { references: true });
  printShares('before', derived.references!);
  await run({ command: [...CLI, 'crystallize', root, '--min-runs', '1'] });
  printShares('after', (await oracle.merge(subject, derived)).references!);
}

export async function benchSuite(
  oracle: Oracle,
  suite: Suite,
  python: string,
  runs: number,
): Promise<void> {
  declareSuite(suite);
  await compareResolved(oracle, suite);
  const observed = (await timeObserved(suite, python, runs)) / runs;
  await countResolved(oracle, suite);
  const alone = await timeAlone(suite, python);
  printSeconds({ 'the suite alone': alone, 'observe --calls, for each run': observed });
  printFigure('observed / alone', observed / alone, 2);
}
