import { join } from 'node:path';
import {
  displayPath,
  PACKAGE_NAME,
  PACKAGE_ROOT,
  packageVersion,
  parseCacheFolder,
  readTextFile,
  type FixtureLocation,
} from '../../../libs/files/index.js';
import { BUILT_IN } from '../../../libs/language/registry/index.js';
import { describeMergeDriver } from '../../../libs/merge/index.js';
import { AbsentError, count, OracleError } from '../../../libs/model/index.js';
import {
  findCrlfFiles,
  findFixtures,
  locateFolder,
  openSubject,
  readExpected,
  readOverrides,
  selectFixtures,
  TARGETS,
  type Oracle,
} from '../../../libs/oracle/index.js';
import { thisCaller } from '../../../libs/process/index.js';
import { faultOfNx, installedNx } from '../../nx-support/version.js';
import { whyUncached } from '../../nx-support/uncached.js';
import { reportEach, selectionOf, type Report } from '../each-fixture.js';
import type { SelectOptions } from '../options.js';
import { EXIT, printJson, printLines, raiseExitCode } from '../terminal.js';

/** Reads Nx's files, and never loads Nx. */
function examineNx(workspaceRoot: string): { nx: string; problems: string[]; inUse?: string } {
  const settings = readTextFile(join(workspaceRoot, 'nx.json'));
  if (settings === undefined) return { nx: 'not used (there is no nx.json)', problems: [] };
  const version = installedNx(workspaceRoot);
  const fault = version && faultOfNx(version);
  if (fault) return { nx: `${version}, which the plugin does not support`, problems: [fault] };
  const isRegistered = workspaceRoot === PACKAGE_ROOT || settings.includes(PACKAGE_NAME);
  const plugin = isRegistered
    ? 'with the plugin'
    : 'without the plugin; run: nx add nx-fixture-oracle';
  const inUse = isRegistered ? version : undefined;
  return { nx: `${version ?? 'not installed'}, ${plugin}`, problems: [], inUse };
}

async function examine(
  oracle: Oracle,
  location: FixtureLocation,
  language?: string,
  nxVersion?: string,
): Promise<Report> {
  const problems: string[] = [];
  const lines: string[] = [];
  const data: Record<string, unknown> = { problems };
  try {
    const subject = await openSubject(location, thisCaller(), { language });
    const crlf = await findCrlfFiles(subject);
    if (crlf.length > 0) {
      problems.push(
        `CRLF line ends in ${count(crlf.length, 'file')} (${crlf.slice(0, 3).join(', ')}), so this checkout misses the cached results of LF checkouts. Set eol=lf in .gitattributes and check the files out again, or mark them -text if CRLF is meant.`,
      );
    }
    const compiler = await (await oracle.compilerFor(subject)).explain(subject);
    Object.assign(data, { language: subject.language.name, compiler });
    const place = compiler.path ? ` at ${compiler.path}` : '';
    lines.push(`  uses     ${compiler.version}${place}`, `  because  ${compiler.reason}`);
    readOverrides(location);
    readExpected(location);
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    if (error instanceof AbsentError && !error.failsInCi) lines.push(`  note     ${error.message}`);
    else problems.push(error.message);
  }
  const uncached = nxVersion && whyUncached(nxVersion, location, Object.values(TARGETS));
  if (uncached) lines.push(`  note     Its results are not cached. ${uncached}`);
  const title = `${location.name} (${displayPath(location.root)})`;
  const flagged = problems.map((problem) => `  problem  ${problem}`);
  return { lines: ['', title, ...lines, ...flagged], data, isFinding: problems.length > 0 };
}

export async function doctor(dirs: string[], options: SelectOptions): Promise<void> {
  const selection = selectionOf(dirs, options);
  const folders = selection.folders.map(locateFolder);
  const hasFixtures = findFixtures(selection.folders).length > 0 || options.fixture !== undefined;
  const { workspaceRoot } = folders[0]!;
  const { nx, problems, inUse } = examineNx(workspaceRoot);
  const setUp = {
    version: packageVersion(),
    node: process.versions.node,
    workspace: workspaceRoot,
    nx,
    cache: parseCacheFolder(),
    git: await describeMergeDriver({ ...thisCaller(), cwd: folders[0]!.root }),
  };
  if (!options.json) {
    printLines(Object.entries(setUp).map(([key, value]) => `${key.padEnd(11)}${value}`));
    printLines(problems.map((problem) => `problem    ${problem}`));
    if (!hasFixtures) printLines(['', 'No fixture was found. This is what one here would use.']);
  }
  const language = hasFixtures ? undefined : (options.lang ?? BUILT_IN.names[0]);
  const results = await reportEach(
    hasFixtures ? await selectFixtures(selection) : folders,
    options,
    (oracle, location) => examine(oracle, location, language, inUse),
  );
  if (problems.length > 0) raiseExitCode(EXIT.finding);
  if (options.json) printJson({ ...setUp, problems, results });
}
