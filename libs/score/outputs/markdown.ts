import { codeBlock, escapeMarkdown } from '../../model/index.js';
import type { Scoreboard } from '../totals.js';
import { changeLines, describeUnscored, detailLines, recallLines, scoreRows } from './parts.js';

export function formatMarkdown(board: Scoreboard): string {
  const [heading = [], ...rows] = scoreRows(board).map((row) => row.map(escapeMarkdown));
  const table = [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`### ${escapeMarkdown(title)}`, codeBlock(lines)] : [];
  const blocks = [
    '## Scores',
    table.join('\n'),
    ...recallLines(board).map(escapeMarkdown),
    ...section('Changes', board.changes ? changeLines(board.changes) : []),
    ...section('Without a score', board.unscored.map(describeUnscored)),
    ...board.results.flatMap((one) => section(`${one.fixture}, ${one.tool}`, detailLines(one))),
  ];
  return `${blocks.join('\n\n')}\n`;
}
