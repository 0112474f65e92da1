import { join } from 'node:path';
import { displayPath, outputFolder } from '../../../libs/files/index.js';
import { CONFIG_FILE } from '../../../libs/language/index.js';
import { brevityOf, briefBeside, countNames } from '../../../libs/model/index.js';
import {
  checkFixture,
  clearingOnFailure,
  describeGenerated,
  describeReview,
  driftFindings,
  generateFixture,
  MANUAL_NOTE,
  selectFixtures,
  TARGETS,
  updateFixture,
  type Generated,
  type Reviewer,
} from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { runEach, selectionOf } from '../each-fixture.js';
import { runFormatted } from '../formatted.js';
import { folderWord, hint } from '../hints.js';
import type { SelectOptions } from '../options.js';

function summarize(generated: Generated): object {
  if ('skipped' in generated) return { status: 'skipped', reason: generated.skipped };
  const { language, files, edges, diagnostics } = generated.graph;
  const counts = { files: files.length, edges: edges.length };
  const names = generated.references && countNames(generated.references);
  return { status: 'generated', language, ...counts, names, manual: generated.manual, diagnostics };
}

export async function generate(dirs: string[], options: SelectOptions): Promise<void> {
  const settings = { caller: thisCaller(), strict: options.strict };
  return runEach(
    await selectFixtures(selectionOf(dirs, options)),
    options,
    async (oracle, location) => {
      const generated = await generateFixture(oracle, location, settings);
      const lines = describeGenerated(location.name, generated, brevityOf(options));
      return { lines, data: summarize(generated), warnings: generated.warnings };
    },
  );
}

function review(reviewFixture: Reviewer, target: string): typeof generate {
  return async (dirs, options) => {
    const settings = { caller: thisCaller(), strict: options.strict };
    const locations = await selectFixtures(selectionOf(dirs, options));
    return runFormatted(locations, options, CONFIG_FILE, (oracle, location) =>
      clearingOnFailure(location, [target], async () => {
        const generated = await generateFixture(oracle, location, settings);
        const outcome = await reviewFixture(location, generated, target);
        const { status, added, removed, stale, references: drift } = outcome;
        const references = drift && { added: drift.added, removed: drift.removed };
        const notes = describeGenerated(location.name, generated, brevityOf(options)).slice(1);
        const accept = hint(`update ${folderWord(location.root)}`, options);
        // An update that is run again has nothing to show.
        const diff = displayPath(join(outputFolder(location, target), 'diff.md'));
        const brevity =
          target === TARGETS.update && !options.all ? briefBeside(diff) : brevityOf(options);
        const verdict = describeReview(location.name, outcome, accept, brevity);
        return {
          // Whoever updates is reviewing, and should see what the oracle could not derive.
          lines: target === TARGETS.update ? [...verdict, ...notes] : verdict,
          data: { ...summarize(generated), status, added, removed, references, stale },
          warnings: [...generated.warnings, ...outcome.warnings],
          isFinding: status === 'drifted',
          analyse: () =>
            'skipped' in generated
              ? { skipped: generated.skipped }
              : {
                  findings: driftFindings(location, outcome, generated.references),
                  warnings: status === 'manual' ? [MANUAL_NOTE] : [],
                },
        };
      }),
    );
  };
}

export const check = review(checkFixture, TARGETS.check);
export const update = review(updateFixture, TARGETS.update);
