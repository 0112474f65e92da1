import { codeBlock, escapeMarkdown, type Brevity } from '../../model/index.js';
import type { Scoreboard } from '../totals.js';
import { changeLines, describeUnscored, detailLines, recallLines, scoreTables } from './parts.js';

export function formatMarkdown(board: Scoreboard, brevity: Brevity): string {
  const tables = scoreTables(board).map((cells) => {
    const [heading = [], ...rows] = cells.map((row) => row.map(escapeMarkdown));
    return [heading, heading.map(() => '---'), ...rows]
      .map((row) => `| ${row.join(' | ')} |`)
      .join('\n');
  });
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`### ${escapeMarkdown(title)}`, codeBlock(lines)] : [];
  const blocks = [
    '## Scores',
    ...tables,
    ...recallLines(board).map(escapeMarkdown),
    ...section('Changes', board.changes ? changeLines(board.changes, brevity) : []),
    ...section('Without a score', board.unscored.map(describeUnscored)),
    ...board.results.flatMap((one) =>
      section(`${one.fixture}, ${one.tool}`, detailLines(one, brevity)),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
