import type { FixtureLocation } from '../files/index.js';
import { compileGlobs, count, groupBy, InputError } from '../model/index.js';
import type { Oracle } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { openForCensus, takeCensus, type CensusResult, type CensusSite } from './census.js';
import { describeTally, STATE_RULE as rule, type Debt, type Gate } from './debt.js';
import { rowKey, RULES_FILE, type GlobalStateRule, type Rules } from './formats/index.js';
import type { Violation } from './violation.js';

/** Why the census cannot be trusted, if it cannot. */
function checkScan({ minFiles }: GlobalStateRule, { files, problems }: CensusResult): Violation[] {
  const unparsed = problems.map(({ file, line, message }) => ({
    rule,
    kind: 'unparsed',
    file,
    line,
    message: `does not parse: ${message}`,
  }));
  if (files.length >= minFiles) return unparsed;
  const message = `only ${count(files.length, 'file was', 'files were')} scanned, and minFiles is ${minFiles}`;
  return [...unparsed, { rule, kind: 'too-few-files', file: RULES_FILE, line: 1, message }];
}

function toDebt(sites: readonly CensusSite[], { storedFixes }: CensusResult): Debt {
  const { file, qualname, kind, fix } = sites[0]!;
  const reason = `Adopted. ${storedFixes.get(sites[0]!) ?? fix}`;
  return { subject: { file, qualname, kind }, count: sites.length, reason };
}

function beyond(most: number, sites: readonly CensusSite[]): Violation[] {
  return (sites.length > most ? sites : []).map(({ file, line, qualname, kind, fix }) => ({
    rule,
    kind: 'write',
    file,
    line,
    container: qualname,
    message: `writes ${kind}${describeTally(sites.length, most)}. ${fix}`,
  }));
}

export async function openStateGate(
  oracle: Oracle,
  location: FixtureLocation,
  rules: Rules,
  caller: Caller,
): Promise<Gate | undefined> {
  const settings = rules.globalState;
  if (!settings) return undefined;
  const census = await takeCensus(
    oracle,
    await openForCensus(location, rules, caller),
    rules,
    settings.include && compileGlobs(settings.include),
  );
  const flaws = checkScan(settings, census);
  const idle = settings.include?.find(
    (glob) => !glob.startsWith('!') && !census.files.some(compileGlobs([glob])),
  );
  if (idle !== undefined && flaws.length === 0)
    throw new InputError(`${RULES_FILE}: globalState.include: "${idle}" matches no source file.`);
  const groups = [...groupBy(census.sites, rowKey)];
  const unparsed = new Set(census.problems.map(({ file }) => file));
  return {
    section: 'rows',
    debts: new Map(groups.map(([key, sites]) => [key, toDebt(sites, census)])),
    caps: settings,
    isSound: flaws.length === 0,
    knows: (file) => !unparsed.has(file),
    violations: (allowed) => [
      ...flaws,
      ...groups.flatMap(([key, sites]) => beyond(allowed.get(key) ?? 0, sites)),
    ],
    warnings: census.warnings,
  };
}
