import type { SarifFinding, SarifRule } from '../model/index.js';
import { STATE_RULE } from './debt.js';
import { RULES_FILE } from './formats/index.js';
import type { Violation } from './violation.js';

const OWN_RULES: SarifRule[] = [
  {
    id: STATE_RULE,
    title: 'A write to process-wide state',
    description: `The code writes to state that the whole process shares, and the allowlist or "globalState" in ${RULES_FILE} does not allow it.`,
    help: 'Run "fixture-oracle census" to see a fix for each write. "fixture-oracle guard --prune" drops the rows that are no longer needed.',
  },
  {
    id: 'allowed-imports',
    title: 'The allowlist of imports breaks a limit',
    description: `The allowed imports go beyond what "allowedImports" in ${RULES_FILE} permits.`,
    help: 'Remove some of those imports, and run "fixture-oracle guard --prune".',
  },
  {
    id: 'frozen-edges',
    title: 'A frozen edge is stale',
    description:
      'The code of an observed import has changed, so no rule can see what it loads now.',
    help: 'Run "fixture-oracle observe" and "fixture-oracle crystallize" again, or thaw the scenario.',
  },
];

const importRule = (id: string): SarifRule => ({
  id,
  title: `The import rule "${id}" is broken`,
  description: `An import breaks the rule "${id}" of ${RULES_FILE}, or an exception to that rule no longer fits the code.`,
  help: 'Remove or move the import. If the message is about the allowlist or a ledger, correct that entry. "fixture-oracle why" shows how one file reaches another.',
});

export const violationFindings = (violations: readonly Violation[]): SarifFinding[] =>
  violations.map(({ rule, file, cell, line, container, message, chain }) => ({
    rule: OWN_RULES.find(({ id }) => id === rule) ?? importRule(rule),
    message: chain ? `${message}: ${chain.join(' → ')}` : message,
    file,
    cell,
    line,
    container,
  }));
