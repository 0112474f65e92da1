import { alignRows, type Brevity } from '../../model/index.js';
import type { Scoreboard } from '../totals.js';
import { changeLines, describeUnscored, detailLines, recallLines, scoreTables } from './parts.js';

/** Errors are left out, since a terminal gets them on standard error. */
export function formatTerminal(board: Scoreboard, brevity: Brevity): string {
  const details = board.results.map((one) => {
    const lines = detailLines(one, brevity).map((line) => `  ${line}`);
    return lines.length > 0 ? [`${one.fixture}, ${one.tool}:`, ...lines] : [];
  });
  const sections = [
    ...details,
    ...scoreTables(board).map(alignRows),
    recallLines(board),
    board.unscored.filter(({ status }) => status !== 'failed').map(describeUnscored),
    board.changes ? changeLines(board.changes, brevity) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
