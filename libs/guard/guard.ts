import { displayPath, writeOutputs, type FixtureLocation } from '../files/index.js';
import { unparsedFilesOf } from '../language/index.js';
import {
  comparePlaces,
  compareText,
  compileGlobs,
  count,
  InputError,
  serializeJson,
} from '../model/index.js';
import { openSubject, refuseManual, STALE_FROZEN, type Oracle } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { initAllowlist, pruneAllowlist, readShards } from './allowlist.js';
import { BlindError, describeBlindness } from './blind-spots.js';
import { openForCensus, takeCensus } from './census.js';
import { readRules, RULES_FILE, type Rules } from './formats/index.js';
import { checkImportRule } from './import-rules.js';
import { refuseIdlePatterns, refuseUnclearLayers } from './patterns.js';
import { toSarif } from './sarif.js';
import { knownFiles } from './scope.js';
import { checkGlobalState, checkScan } from './state-gate.js';
import { describeViolation, type Violation } from './violation.js';

export interface GuardOptions {
  caller: Caller;
  /** The name of the output folder. */
  target: string;
  /** Makes an allowlist of this many shards first. */
  initShards?: number;
  prune?: boolean;
}

export interface Guarded {
  violations: Violation[];
  /** What was done to the allowlist. */
  changes: string[];
  warnings: string[];
}

const NOTHING: Guarded = { violations: [], changes: [], warnings: [] };

async function guardImports(
  oracle: Oracle,
  location: FixtureLocation,
  { settings, imports }: Rules,
  { caller }: GuardOptions,
): Promise<Guarded & { blindness?: string[] }> {
  if (imports.length === 0) return NOTHING;
  const subject = await openSubject(location, caller, settings);
  refuseManual(subject, 'find the imports that a rule is about');
  const derivation = await oracle.derive(subject);
  // No override applies: a suppression must not hide an import from a rule.
  const { graph, warnings } = await oracle.merge(subject, derivation, {});
  for (const rule of imports) {
    refuseIdlePatterns(rule, knownFiles(graph));
    refuseUnclearLayers(rule, knownFiles(graph));
  }
  const { provenances } = subject.language;
  const violations = imports.flatMap((rule) => checkImportRule(rule, graph, provenances));
  const unparsed = unparsedFilesOf(graph).map(
    (file) => `${file} does not parse, so its imports are not checked.`,
  );
  // The import may still run, and no rule would see it.
  const stale = graph.diagnostics
    .filter(({ kind }) => kind === STALE_FROZEN)
    .map((one) => ({ rule: 'frozen-edges', ...one }));
  return {
    violations: [...stale, ...violations],
    changes: [],
    warnings: [...warnings, ...unparsed],
    blindness: describeBlindness(imports, graph, subject),
  };
}

async function guardState(
  oracle: Oracle,
  location: FixtureLocation,
  rules: Rules,
  { caller, initShards, prune }: GuardOptions,
): Promise<Guarded> {
  const rule = rules.globalState;
  if (!rule) return NOTHING;
  const { root } = location;
  const census = await takeCensus(
    oracle,
    await openForCensus(location, rules, caller),
    rules,
    rule.include && compileGlobs(rule.include),
  );
  const isSound = checkScan(rule, census).length === 0;
  const idle = rule.include?.find(
    (glob) => !glob.startsWith('!') && !census.files.some(compileGlobs([glob])),
  );
  if (idle !== undefined && isSound)
    throw new InputError(`${RULES_FILE}: globalState.include: "${idle}" matches no source file.`);
  const changes = [
    ...(isSound && initShards ? await initAllowlist(root, census.sites, initShards) : []),
    ...(isSound && prune ? await pruneAllowlist(root, census.sites) : []),
  ];
  return {
    violations: checkGlobalState(rule, census, await readShards(root)),
    changes,
    warnings: census.warnings,
  };
}

/** The `oracle-guard` target: leaves `guard.json` and `guard.sarif`. */
export async function guardFolder(
  oracle: Oracle,
  location: FixtureLocation,
  options: GuardOptions,
): Promise<Guarded> {
  const rules = await readRules(location);
  const { imports, globalState } = rules;
  const place = `${displayPath(location.root)}/${RULES_FILE}`;
  if (imports.length === 0 && !globalState)
    throw new InputError(
      `${place} has no rule, so it could never fail. Add "imports", "layers", "noCycles" or "globalState".`,
    );
  if (!globalState && (options.initShards || options.prune))
    throw new InputError(`${place} has no "globalState", so it has no allowlist.`);

  const { blindness, ...ofImports } = await guardImports(oracle, location, rules, options);
  const parts = [ofImports, await guardState(oracle, location, rules, options)];
  const violations = parts.flatMap((one) => one.violations);
  violations.sort(
    (left, right) => compareText(left.file, right.file) || comparePlaces(left, right),
  );
  if (blindness) throw new BlindError(blindness, violations);
  writeOutputs(location, options.target, {
    'guard.json': serializeJson({ version: 1, violations }),
    'guard.sarif': serializeJson(toSarif([{ location, violations }])),
  });
  return {
    violations,
    changes: parts.flatMap((one) => one.changes),
    warnings: [...new Set(parts.flatMap((one) => one.warnings))],
  };
}

export function describeGuarded(name: string, { violations, changes }: Guarded): string[] {
  const summary =
    violations.length > 0 ? count(violations.length, 'violation') : 'every rule holds';
  return [
    `${name}: ${summary}`,
    ...[...changes, ...violations.flatMap(describeViolation)].map((line) => `  ${line}`),
  ];
}
