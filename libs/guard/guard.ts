import {
  displayPath,
  repositoryPaths,
  writeOutputs,
  type FixtureLocation,
} from '../files/index.js';
import {
  abridge,
  comparePlaces,
  compareText,
  count,
  didYouMean,
  InputError,
  serializeJson,
  toSarif,
  WHOLE,
  type Brevity,
} from '../model/index.js';
import type { Oracle } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { adoptRules, initAllowlist, pruneAllowlist } from './allowlist.js';
import { BlindError } from './blind-spots.js';
import { STATE_RULE, type Gate } from './debt.js';
import { readRules, RULES_FILE, type Rules } from './formats/index.js';
import { openImportGate } from './import-gate.js';
import { checkGate } from './rows.js';
import { violationFindings } from './sarif.js';
import { readShards, type Shard } from './shards.js';
import { openStateGate } from './state-gate.js';
import { describeViolations, type Violation } from './violation.js';

export interface GuardOptions {
  caller: Caller;
  /** The name of the output folder. */
  target: string;
  /** Makes an allowlist of this many shards first. */
  initShards?: number;
  /** The names of rules to add to the allowlist first. */
  adopt?: string[];
  prune?: boolean;
  /** How many violations an error lists. Default: all. */
  brevity?: Brevity;
}

export interface Guarded {
  violations: Violation[];
  /** What was done to the allowlist. */
  changes: string[];
  warnings: string[];
}

function refuseIdleOptions(place: string, rules: Rules, { adopt = [] }: GuardOptions): void {
  const names = [
    ...rules.imports.map(({ name }) => name),
    ...(rules.globalState ? [STATE_RULE] : []),
  ];
  if (names.length === 0)
    throw new InputError(
      `${place} has no rule, so it could never fail. Add "imports", "layers", "noCycles" or "globalState".`,
    );
  const unknown = adopt.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `${place} has no rule "${unknown}" to adopt.${didYouMean(unknown, names) || ` It has ${names.map((name) => `"${name}"`).join(', ')}.`}`,
    );
}

function editAllowlist(
  root: string,
  shards: readonly Shard[],
  gates: readonly Gate[],
  { initShards, adopt, prune }: GuardOptions,
): string[] {
  if (prune) return pruneAllowlist(root, shards, gates);
  // What is missed now could never be adopted later.
  if (!gates.every(({ isSound }) => isSound)) return [];
  if (initShards) return initAllowlist(root, shards, gates, initShards);
  return adopt ? adoptRules(root, shards, gates, adopt) : [];
}

/** The `oracle-guard` target: leaves `guard.json` and `guard.sarif`. */
export async function guardFolder(
  oracle: Oracle,
  location: FixtureLocation,
  options: GuardOptions,
): Promise<Guarded> {
  const { root } = location;
  const { caller, brevity = WHOLE } = options;
  const rules = await readRules(location);
  refuseIdleOptions(`${displayPath(root)}/${RULES_FILE}`, rules, options);

  const imports = await openImportGate(oracle, location, rules, caller);
  const state = await openStateGate(oracle, location, rules, caller);
  const gates = state ? [imports, state] : [imports];
  const before = await readShards(root);
  const changes = editAllowlist(root, before, gates, options);
  const shards = changes.length > 0 ? await readShards(root) : before;
  const violations = gates.flatMap((gate) => checkGate(gate, shards));
  violations.sort(
    (left, right) => compareText(left.file, right.file) || comparePlaces(left, right),
  );
  if (imports.blindness) throw new BlindError(imports.blindness, violations, brevity);
  const paths = repositoryPaths(location, RULES_FILE);
  const analysis = { name: location.name, paths, findings: violationFindings(violations) };
  writeOutputs(location, options.target, {
    'guard.json': serializeJson({ version: 1, violations }),
    'guard.sarif': serializeJson(toSarif([analysis])),
  });
  return { violations, changes, warnings: [...new Set(gates.flatMap((one) => one.warnings))] };
}

export function describeGuarded(
  name: string,
  { violations, changes }: Guarded,
  brevity: Brevity,
): string[] {
  const summary =
    violations.length > 0 ? count(violations.length, 'violation') : 'every rule holds';
  const lines = [
    ...abridge(changes, brevity, 'shard', String),
    ...describeViolations(violations, brevity),
  ];
  return [`${name}: ${summary}`, ...lines.map((line) => `  ${line}`)];
}
