import { displayPath } from '../../../libs/files/index.js';
import { describeSuite, openSuite, runSuite, type GoldenMode } from '../../../libs/golden/index.js';
import { installMergeDriver, mergeOracleFiles } from '../../../libs/merge/index.js';
import { brevityOf, count, InputError } from '../../../libs/model/index.js';
import { locateFolder } from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { toolchainsOf, type CommonOptions } from '../options.js';
import { conclude, printWarning } from '../terminal.js';

export async function mergeDriver(args: string[], options: CommonOptions): Promise<void> {
  if (args.length === 1 && args[0] === 'install') {
    const top = displayPath(await installMergeDriver(thisCaller()));
    return conclude(options, { installed: top }, [
      'The merge driver is installed. Commit .gitattributes, and run this once in each clone.',
    ]);
  }
  if (args.length !== 4 && args.length !== 5)
    throw new InputError(
      'Give "install", or four paths: <base> <ours> <theirs> <path>. The size of a conflict marker may follow.',
    );
  const [base, ours, theirs, path] = args as [string, string, string, string];
  // A driver that an earlier release installed gives no size.
  const markerSize = args[4] === undefined ? undefined : Number(args[4]);
  const { conflicts } = await mergeOracleFiles({ base, ours, theirs, path, markerSize });
  if (conflicts > 0)
    printWarning(
      `${path}: ${count(conflicts, 'row was', 'rows were')} changed in two ways. See the markers.`,
    );
  conclude(options, { conflicts }, [], conflicts > 0);
}

export async function golden(
  mode: GoldenMode,
  dir: string,
  options: CommonOptions & { case?: string[] },
): Promise<void> {
  const result = await runSuite(
    openSuite(locateFolder(dir), thisCaller(), toolchainsOf(options)),
    mode,
    options.case,
  );
  conclude(options, result, describeSuite(result.cases, mode, brevityOf(options)), !result.passed);
}
