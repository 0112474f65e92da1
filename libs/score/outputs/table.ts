import { serializeJson, type Brevity, type RepositoryPaths } from '../../model/index.js';
import type { Scoreboard } from '../totals.js';
import { formatJunit } from './junit.js';
import { formatMarkdown } from './markdown.js';
import { formatSarif } from './sarif.js';
import { formatTerminal } from './terminal.js';

/** A tool that gave no graph is among the results too, so that a script cannot overlook it. */
function formatJson(board: Scoreboard): string {
  const errors = board.unscored.filter(({ status }) => status === 'failed');
  const failed = errors.map(({ fixture, tool, message }) => ({
    fixture,
    tool,
    passed: false,
    error: message,
  }));
  return serializeJson({ ...board, results: [...board.results, ...failed] });
}

export const SCORE_OUTPUTS = {
  table: formatTerminal,
  json: formatJson,
  markdown: formatMarkdown,
  junit: formatJunit,
  sarif: (board, _, pathsOf) => formatSarif(board, pathsOf),
} satisfies Record<
  string,
  (board: Scoreboard, brevity: Brevity, pathsOf: (fixture: string) => RepositoryPaths) => string
>;
