import { readRules, RULES_FILE } from '../../../libs/guard/formats/index.js';
import {
  BlindError,
  CENSUS_OUTPUTS,
  describeGuarded,
  guardFolder,
  openForCensus,
  takeCensus,
  toSarif,
} from '../../../libs/guard/index.js';
import { excuseUnparsed } from '../../../libs/language/index.js';
import { brevityOf, InputError } from '../../../libs/model/index.js';
import {
  clearingOnFailure,
  locateFolder,
  selectFixtures,
  skippingIfAbsent,
  TARGETS,
} from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { reportEach, selectionOf, useOracle } from '../each-fixture.js';
import type { CommonOptions, SelectOptions } from '../options.js';
import { conclude, printJson, printWarning, printWarnings } from '../terminal.js';

interface GuardOptions extends SelectOptions {
  format: 'text' | 'json' | 'sarif';
  initAllowlist?: boolean;
  shards?: number;
  prune?: boolean;
  adopt?: string[];
}

export async function guard(dirs: string[], options: GuardOptions): Promise<void> {
  const { initAllowlist, shards, prune, adopt, strict } = options;
  if (shards && !initAllowlist) throw new InputError('--shards goes with --init-allowlist.');
  const format = options.json && options.format === 'text' ? 'json' : options.format;
  const settings = {
    caller: thisCaller(),
    target: TARGETS.guard,
    strict,
    prune,
    adopt,
    brevity: brevityOf(options),
    initShards: initAllowlist ? (shards ?? 1) : undefined,
  };
  const locations = await selectFixtures(selectionOf(dirs, options), [RULES_FILE]);
  const found: Parameters<typeof toSarif>[0][number][] = [];
  const results = await reportEach(
    locations,
    { ...options, json: format !== 'text' },
    async (oracle, location) => {
      const outcome = await clearingOnFailure(location, [TARGETS.guard], () =>
        skippingIfAbsent(settings, () => guardFolder(oracle, location, settings)),
      ).catch((error: unknown) => {
        if (error instanceof BlindError) return error;
        throw error;
      });
      if (outcome instanceof BlindError) {
        const { violations } = outcome;
        found[locations.indexOf(location)] = { location, violations };
        return { lines: [], data: { passed: false, violations }, error: outcome };
      }
      const { warnings } = outcome;
      if ('skipped' in outcome)
        return {
          lines: [`${location.name}: skipped (${outcome.skipped})`],
          data: { status: 'skipped' },
          warnings,
        };
      const { violations } = outcome;
      const passed = violations.length === 0;
      found[locations.indexOf(location)] = { location, violations };
      return {
        lines: describeGuarded(location.name, outcome, settings.brevity),
        data: { status: passed ? 'passed' : 'violated', passed, violations },
        warnings,
        isFinding: !passed,
      };
    },
  );
  if (format !== 'text') printJson(format === 'json' ? { results } : toSarif(found));
}

export async function census(
  dir: string,
  options: CommonOptions & { format: keyof typeof CENSUS_OUTPUTS },
): Promise<void> {
  const location = locateFolder(dir);
  const rules = await readRules(location);
  const subject = await openForCensus(location, rules, thisCaller());
  await useOracle(options, async (oracle) => {
    const result = await takeCensus(oracle, subject, rules);
    printWarnings(result.warnings, options);
    if (result.files.length === 0)
      throw new InputError(
        `${dir}: there is no source file (${subject.language.files.extensions.join(' ')}) to scan.`,
      );
    const compiler = result.problems.length > 0 ? await oracle.identify(subject) : '';
    for (const { file } of excuseUnparsed(subject, result.problems, compiler))
      printWarning(`${file} does not parse, and is left out.`);
    conclude(
      options,
      { sites: result.sites, files: result.files.length },
      CENSUS_OUTPUTS[options.format](result, brevityOf(options)),
    );
  });
}
