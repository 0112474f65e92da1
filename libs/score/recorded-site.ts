import { describePosition, InputError, isResolved, type Use } from '../model/index.js';
import { FINDING, type Finding } from '../shrink/formats/index.js';
import type { Truth } from './references/truth.js';

/** The name that a fixture was shrunk for. It is found again after an edit that only moves it. */
export function findSite(
  truth: Truth,
  { site, expected = [] }: Finding,
): { file: string; use: Use } {
  const { file, line, column, name, container = null } = site!;
  const meansTheSame = ({ answer }: Use): boolean =>
    isResolved(answer)
      ? answer.targets.map(({ id }) => id).join('\0') === expected.join('\0')
      : 'isExternal' in answer && expected.length === 0;
  const namesakes = (truth.names.get(file)?.uses ?? []).filter(
    (use) => use.name === name && use.container === container && meansTheSame(use),
  );
  const inColumn = namesakes.filter((use) => use.column === column);
  const use =
    inColumn.find((one) => one.line === line) ??
    [inColumn, namesakes].find(({ length }) => length === 1)?.[0];
  if (use) return { file, use };
  throw new InputError(
    `${FINDING.fileName}: "${name}" at ${describePosition(site!)} is gone, or no longer means what it did. Were the sources edited? Correct "site" and "expected".`,
  );
}
