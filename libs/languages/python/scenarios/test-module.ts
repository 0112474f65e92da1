import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../../files/index.js';
import {
  GENERATED_MARK,
  SCENARIO_TIMEOUT_SECONDS,
  type TestModuleInput,
} from '../../../language/index.js';
import { InputError } from '../../../model/index.js';

/** A Python literal in plain ASCII, so that no text can end it or become code. */
function toPython(value: unknown, indent = ''): string {
  if (typeof value === 'string') {
    const escape = (sign: string): string =>
      `\\U${sign.codePointAt(0)!.toString(16).padStart(8, '0')}`;
    return `"${value.replace(/["\\]/g, '\\$&').replace(/[^ -~]/gu, escape)}"`;
  }
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : 'None';
  if (typeof value !== 'object' || value === null)
    return value === true ? 'True' : value === false ? 'False' : 'None';
  const inner = `${indent}    `;
  const items = Array.isArray(value)
    ? value.map((item) => toPython(item, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${toPython(key)}: ${toPython(item, inner)}`);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const line = `${open}${items.join(', ')}${close}`;
  return line.length <= 72 && !line.includes('\n')
    ? line
    : `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`;
}

/** The driver's files as one, with their imports first. */
function driverSource(names: readonly string[]): string {
  const texts = names.map((name) =>
    readFileSync(join(PACKAGE_ROOT, `python-helpers/replay/${name}.py`), 'utf8').replaceAll(
      '\r',
      '',
    ),
  );
  const isImport = /^(?:import \S+|from \S+ import .+)\n/gm;
  const imports = new Set(
    texts
      .flatMap((text) => text.match(isImport) ?? [])
      .filter((line) => !/^from (\.|__future__)/.test(line)),
  );
  const bodies = texts.map((text) =>
    text
      .replace(/^"""(.*)"""\n/, '# $1\n')
      .replace(isImport, '')
      .replace(/\n{4,}/g, '\n\n\n')
      .trim(),
  );
  return [
    `from __future__ import annotations\n\n${[...imports.add('import sys\n')].sort().join('').trim()}`,
    ...bodies,
  ].join('\n\n\n');
}

const RUNNERS = {
  imports: {
    files: ['claims', 'tracer', 'imports', 'command'],
    replay: 'replay_imports',
    ancestor: `    outcome["loads"], snapshot = run_entry(root, SCENARIO, seed)
    check_outcome(root, SCENARIO, snapshot)`,
    trace: `    if sys.argv[1] == "trace":
        run_traced(*json.loads(sys.argv[2]))
    else:
        main(*sys.argv[1:])`,
  },
  packs: {
    files: ['claims', 'steps', 'command'],
    replay: 'replay_steps',
    ancestor: '    Driver(root, SCENARIO).check_outcome()',
    trace: '    main(*sys.argv[1:])',
  },
};

/** A pytest module that needs only the standard library, and imports the scenario's claims. */
export function writeTestModule({
  name,
  scenario,
  trajectories,
  runs,
  observed,
  kind = scenario.entry ? 'imports' : 'packs',
  roots = ['.'],
}: TestModuleInput): string {
  if (!scenario.claims)
    throw new InputError(`The scenario ${name} has no claims, so its test could never fail.`);
  const {
    claims,
    entry,
    args = [],
    snapshot,
    call,
    baseUrl,
    timeout = SCENARIO_TIMEOUT_SECONDS,
  } = scenario;
  const { baseUrlVariable = 'FIXTURE_ORACLE_BASE_URL', tokenVariable = 'FIXTURE_ORACLE_TOKEN' } =
    scenario;
  const actions = Object.fromEntries(
    Object.entries(scenario.actions ?? {}).map(([key, one]) => [key, { arguments: {}, ...one }]),
  );
  const own =
    kind === 'imports'
      ? { entry, args, roots }
      : { actions, snapshot, call, baseUrl, baseUrlVariable, tokenVariable };
  const { files, replay, ancestor, trace } = RUNNERS[kind];
  return `# ${GENERATED_MARK}. Do not edit it.
#
# Ancestor scenario: ${toPython(name)}
# Runs that agreed: ${Number(runs)}
# Observed version: ${toPython(observed)}
#
# It follows the frozen path and calls the scenario's own claims. It never searches.
# When it fails, run "fixture-oracle replay" on this folder, which runs the ancestor again.
# If the claims hold on another path, thaw and freeze anew. Otherwise it is a regression.

${driverSource(files)}


SCENARIO = ${toPython({ claims, ...own, timeout })}

FROZEN_PATH = ${toPython(trajectories)}


def test_frozen_path() -> None:
    ${replay}(os.path.dirname(os.path.abspath(__file__)), SCENARIO, FROZEN_PATH)


def judge(outcome: dict[str, Any], root: str, seed: int) -> None:
${ancestor}


def main(task: str, report: str, root: str, seed: str) -> None:
    if task == "replay":
        report_to(report, lambda _: ${replay}(root, SCENARIO, FROZEN_PATH))
    else:
        report_to(report, lambda outcome: judge(outcome, root, int(seed)))


if __name__ == "__main__":
${trace}
`;
}
