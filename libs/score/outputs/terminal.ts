import { alignRows } from '../../model/index.js';
import type { Scoreboard } from '../totals.js';
import { changeLines, describeUnscored, detailLines, recallLines, scoreTables } from './parts.js';

/** Errors are left out, since a terminal gets them on standard error. */
export function formatTerminal(board: Scoreboard): string {
  const details = board.results
    .filter((one) => detailLines(one).length > 0)
    .map((one) => [`${one.fixture}, ${one.tool}:`, ...detailLines(one).map((line) => `  ${line}`)]);
  const sections = [
    ...details,
    ...scoreTables(board).map(alignRows),
    recallLines(board),
    board.unscored.filter(({ status }) => status !== 'failed').map(describeUnscored),
    board.changes ? changeLines(board.changes) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
