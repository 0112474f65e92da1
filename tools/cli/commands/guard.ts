import { writeOutputs } from '../../../libs/files/index.js';
import { readRules, RULES_FILE } from '../../../libs/guard/formats/index.js';
import {
  BlindError,
  CENSUS_OUTPUTS,
  describeGuarded,
  guardFolder,
  openForCensus,
  takeCensus,
  violationFindings,
} from '../../../libs/guard/index.js';
import { excuseUnparsed } from '../../../libs/language/index.js';
import { brevityOf, InputError } from '../../../libs/model/index.js';
import { resultFiles } from '../../../libs/oracle/formats/index.js';
import {
  clearingOnFailure,
  locateFolder,
  selectFixtures,
  skippingIfAbsent,
  TARGETS,
} from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { selectionOf, useOracle } from '../each-fixture.js';
import { runFormatted, type FormatOptions } from '../formatted.js';
import type { CommonOptions, SelectOptions } from '../options.js';
import { conclude, printWarning, printWarnings } from '../terminal.js';

interface GuardOptions extends SelectOptions, FormatOptions {
  initAllowlist?: boolean;
  shards?: number;
  prune?: boolean;
  adopt?: string[];
}

export async function guard(dirs: string[], options: GuardOptions): Promise<void> {
  const { initAllowlist, shards, prune, adopt, strict } = options;
  if (shards && !initAllowlist) throw new InputError('--shards goes with --init-allowlist.');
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
  return runFormatted(locations, options, RULES_FILE, async (oracle, location) => {
    const outcome = await clearingOnFailure(location, [TARGETS.guard], () =>
      skippingIfAbsent(settings, () => guardFolder(oracle, location, settings)),
    ).catch((error: unknown) => {
      if (error instanceof BlindError) return error;
      throw error;
    });
    if (outcome instanceof BlindError) {
      const { violations } = outcome;
      const analyse = () => ({ findings: violationFindings(violations) });
      return { lines: [], data: { passed: false, violations }, error: outcome, analyse };
    }
    const { warnings } = outcome;
    if ('skipped' in outcome) {
      writeOutputs(location, TARGETS.guard, resultFiles(outcome));
      return {
        lines: [`${location.name}: skipped (${outcome.skipped})`],
        data: { status: 'skipped' },
        warnings,
        analyse: () => ({ skipped: outcome.skipped }),
      };
    }
    const { violations } = outcome;
    const passed = violations.length === 0;
    return {
      lines: describeGuarded(location.name, outcome, settings.brevity),
      data: { status: passed ? 'passed' : 'violated', passed, violations },
      warnings,
      isFinding: !passed,
      analyse: () => ({ findings: violationFindings(violations) }),
    };
  });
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
