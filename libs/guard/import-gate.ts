import type { FixtureLocation } from '../files/index.js';
import { unparsedFilesOf } from '../language/index.js';
import { groupBy, uniqueBy, type Edge, type Site } from '../model/index.js';
import { openSubject, refuseManual, STALE_FROZEN, type Oracle } from '../oracle/index.js';
import type { Caller } from '../process/index.js';
import { describeBlindness } from './blind-spots.js';
import { describeTally, type Debt, type Gate } from './debt.js';
import { rowKey, type Rules } from './formats/index.js';
import { findBreaches, type Breach, type Breaches } from './import-rules.js';
import { refuseIdlePatterns, refuseUnclearLayers } from './patterns.js';
import { knownFiles } from './scope.js';
import type { Violation } from './violation.js';

export interface ImportGate extends Gate {
  /** Why the rules cannot be said to hold, if they cannot. */
  blindness?: string[];
}

type Checked = Breaches & { rule: string };

const keyOf = (rule: string, { source, target }: Edge): string =>
  rowKey({ file: source, target, rule });

const REASONS = {
  import: 'Adopted. It leads to a forbidden file.',
  cycle: 'Adopted. It is in a cycle.',
  ledger: 'Adopted. It uses an exception, and is not in the ledger.',
};

function debtsOf(checked: readonly Checked[]): Map<string, Debt> {
  const debts = new Map<string, Debt>();
  for (const { rule, own, further } of checked) {
    // One edge can be on the way across several boundaries.
    const byEdge = groupBy([...own, ...further(() => true)], ({ edge }) => edge);
    for (const [edge, [first]] of byEdge) {
      const key = keyOf(rule, edge);
      debts.set(key, {
        subject: { file: edge.source, target: edge.target, rule },
        count: edge.sites.length + (debts.get(key)?.count ?? 0),
        reason: REASONS[first!.kind],
      });
    }
  }
  return debts;
}

const TOO_LONG = '. The way is too long to show for each import, and "why" prints it';

function toViolation(rule: string, breach: Breach, site: Site, tally: string): Violation {
  const { kind, edge, target, message } = breach;
  const { cell, line, container } = site;
  const rest = breach.rest?.();
  const steps = rest?.length ? [edge, ...rest] : undefined;
  return {
    rule,
    kind,
    file: edge.source,
    cell,
    line,
    container,
    target,
    chain: steps && [edge.source, ...steps.map((step) => step.target)],
    chainLines: steps?.map((step) => (step === edge ? line : step.sites[0]!.line)),
    message: `${message}${tally}${breach.rest && !rest ? TOO_LONG : ''}`,
  };
}

function violationsOf(
  { rule, own, further, idle }: Checked,
  debts: ReadonlyMap<string, Debt>,
  allowed: ReadonlyMap<string, number>,
): Violation[] {
  const found = [...own, ...further((edge) => allowed.has(keyOf(rule, edge)))].flatMap((breach) => {
    const key = keyOf(rule, breach.edge);
    const [sites, most = 0] = [debts.get(key)!.count, allowed.get(key)];
    const tally = describeTally(sites, most);
    return sites > most ? breach.edge.sites.map((site) => ({ breach, site, tally })) : [];
  });
  // One statement can name several files. Those that are allowed are out by now, and hide no other.
  const once = uniqueBy(found, ({ breach, site }) =>
    [breach.edge.source, site.cell, site.line].join('\0'),
  );
  return [
    ...once.map(({ breach, site, tally }) => toViolation(rule, breach, site, tally)),
    ...idle,
  ];
}

export async function openImportGate(
  oracle: Oracle,
  location: FixtureLocation,
  { settings, imports, allowedImports: caps }: Rules,
  caller: Caller,
): Promise<ImportGate> {
  const empty = { section: 'imports', caps, isSound: true, warnings: [] as string[] } as const;
  if (imports.length === 0)
    return { ...empty, debts: new Map(), knows: () => true, violations: () => [] };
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
  const checked = imports.map((one) => ({
    rule: one.name,
    ...findBreaches(one, graph, provenances),
  }));
  const debts = debtsOf(checked);
  const unparsed = new Set(unparsedFilesOf(graph));
  // The import may still run, and no rule would see it.
  const stale = graph.diagnostics
    .filter(({ kind }) => kind === STALE_FROZEN)
    .map((one) => ({ rule: 'frozen-edges', ...one }));
  const blindness = describeBlindness(imports, graph, subject);
  const isSound = !blindness && stale.length === 0;
  return {
    ...empty,
    debts,
    isSound,
    knows: (file) => isSound && !unparsed.has(file),
    violations: (allowed) => [
      ...stale,
      ...checked.flatMap((one) => violationsOf(one, debts, allowed)),
    ],
    warnings: [
      ...warnings,
      ...[...unparsed].map((file) => `${file} does not parse, so its imports are not checked.`),
    ],
    blindness,
  };
}
