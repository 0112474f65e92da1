// The words of a shrink command. The report's page puts them together too, so this needs no Node.
import type { Pair } from '../model/edge.js';
import type { Written } from '../model/references/names.js';
import { shellWord } from '../model/text.js';

const LONGEST_WORD = 40;

/** It is the same for all the names of one file. */
export interface ShrinkPlan {
  tool: string;
  /** The fixture's folder, and the one that holds the new fixture, from the workspace root. */
  path: string;
  folder: string;
  /** The short names of the finding's files. */
  stems: string[];
  /** It tells the finding from those in other files of the same names. */
  digest?: string;
}

/** Words for a folder's name. */
export function toSlug(
  { tool, stems }: Pick<ShrinkPlan, 'tool' | 'stems'>,
  finding: Pair | Written,
): string {
  const own = 'source' in finding ? [] : [finding.name, `${finding.line}-${finding.column}`];
  return [tool, ...stems, ...own]
    .map((word) => word.slice(0, LONGEST_WORD))
    .join('-')
    .replace(/[^\p{L}\p{N}_]+/gu, '-');
}

export function shrinkLine(plan: ShrinkPlan, finding: Pair | Written): string {
  const { tool, path, folder, digest } = plan;
  const which =
    'source' in finding
      ? ['--source', finding.source, '--target', finding.target]
      : ['--at', `${finding.file}:${finding.line}:${finding.column}`];
  const out = `${folder}/${toSlug(plan, finding)}${digest ? `-${digest}` : ''}`;
  return ['fixture-oracle', 'shrink', path, '--tool', tool, ...which, '--out', out]
    .map(shellWord)
    .join(' ');
}
