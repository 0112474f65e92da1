import pLimit from 'p-limit';
import { displayPath, useCompiledCode, type FixtureLocation } from '../../libs/files/index.js';
import { messageOf } from '../../libs/model/index.js';
import {
  FIXTURES_AT_ONCE,
  withOracle,
  type Oracle,
  type Selection,
} from '../../libs/oracle/index.js';
import { tuneForShortRun } from '../../libs/process/index.js';
import { toolchainsOf, type CommonOptions, type SelectOptions } from './options.js';
import { progressBar } from './progress.js';
import {
  EXIT,
  printError,
  printJson,
  printLines,
  printWarnings,
  raiseExitCode,
} from './terminal.js';

/** What a command has to say about one fixture. */
export interface Report {
  lines: string[];
  data: object;
  warnings?: string[];
  isFinding?: boolean;
  error?: unknown;
}

export function useOracle<Result>(
  options: CommonOptions,
  use: (oracle: Oracle) => Promise<Result>,
): Promise<Result> {
  tuneForShortRun();
  useCompiledCode({ mayWrite: options.cache });
  return withOracle(
    {
      toolchains: toolchainsOf(options),
      cache: options.cache,
      onProgress: progressBar('files parsed'),
    },
    use,
  );
}

export function selectionOf(dirs: readonly string[], { lang, fixture }: SelectOptions): Selection {
  return { folders: dirs.length > 0 ? dirs : ['.'], language: lang, names: fixture };
}

/** Works on fixtures side by side and reports them in order. One that fails stops no other. */
export function reportEach(
  locations: readonly FixtureLocation[],
  options: CommonOptions,
  work: (oracle: Oracle, location: FixtureLocation) => Promise<Report>,
): Promise<object[]> {
  return useOracle(options, async (oracle) => {
    const limit = pLimit(FIXTURES_AT_ONCE);
    const reports = locations.map((location) =>
      limit(work, oracle, location).catch((error: unknown): Report => ({
        lines: [],
        data: {},
        error,
      })),
    );
    const results: object[] = [];
    for (const [index, { name, root }] of locations.entries()) {
      const { lines, data, warnings = [], isFinding, error } = await reports[index]!;
      printWarnings(warnings, options, name);
      if (!options.json) printLines(lines);
      if (error) printError(error, name);
      raiseExitCode(error ? EXIT.error : isFinding ? EXIT.finding : EXIT.ok);
      const failure = error ? { status: 'failed', error: messageOf(error) } : {};
      results.push({ fixture: name, root: displayPath(root), ...data, warnings, ...failure });
    }
    return results;
  });
}

export async function runEach(...args: Parameters<typeof reportEach>): Promise<void> {
  const results = await reportEach(...args);
  if (args[1].json) printJson({ results });
}
