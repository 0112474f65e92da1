// For the commands that print text, JSON or SARIF.
import { repositoryPaths, type FixtureLocation } from '../../libs/files/index.js';
import { messageOf, toSarif, type Analysis } from '../../libs/model/index.js';
import type { Oracle } from '../../libs/oracle/index.js';
import { reportEach, runEach, type Report } from './each-fixture.js';
import type { CommonOptions } from './options.js';
import { printJson } from './terminal.js';

export interface FormatOptions extends CommonOptions {
  format?: 'text' | 'json' | 'sarif';
}

export interface AnalysedReport extends Report {
  /** Called only for SARIF. */
  analyse(): Pick<Analysis, 'findings' | 'skipped' | 'warnings'>;
}

/** As `runEach`, in the format that was asked for. `homeFile` stands for a whole folder. */
export async function runFormatted(
  locations: readonly FixtureLocation[],
  options: FormatOptions,
  homeFile: string,
  work: (oracle: Oracle, location: FixtureLocation) => Promise<AnalysedReport>,
): Promise<void> {
  const { format, json } = options;
  if (format !== 'sarif')
    return runEach(locations, { ...options, json: json || format === 'json' }, work);

  const analyses = new Map<FixtureLocation, Partial<Analysis>>();
  await reportEach(locations, { ...options, json: true }, async (oracle, location) => {
    try {
      const report = await work(oracle, location);
      const error = report.error ? messageOf(report.error) : undefined;
      const { warnings = [], ...analysis } = report.analyse();
      analyses.set(location, {
        ...analysis,
        error,
        warnings: [...(report.warnings ?? []), ...warnings],
      });
      return report;
    } catch (error) {
      analyses.set(location, { error: messageOf(error) });
      throw error;
    }
  });
  printJson(
    toSarif(
      locations.map((location) => ({
        name: location.name,
        paths: repositoryPaths(location, homeFile, process.cwd()),
        ...analyses.get(location),
      })),
    ),
  );
}
