import {
  displayPath,
  isFile,
  writeSafely,
  type FixtureLocation,
} from '../../../libs/files/index.js';
import { brevityOf, uniqueBy } from '../../../libs/model/index.js';
import {
  checkLanguageName,
  describeUnderivable,
  locateFolder,
  nameNewFixtures,
  planAdoption,
  planLineEnds,
  type FileChange,
} from '../../../libs/oracle/index.js';
import { reportEach } from '../each-fixture.js';
import { folderWord, hint } from '../hints.js';
import type { CommonOptions } from '../options.js';
import { printJson, printLines, printWarning } from '../terminal.js';

interface InitOptions extends CommonOptions {
  lang?: string;
  dryRun?: boolean;
  keepManual?: boolean;
}

/** A shell pattern such as `fixtures/*` also gives the files beside the folders. */
function withoutFiles(paths: readonly string[]): readonly string[] {
  const folders = paths.filter((path) => !isFile(path));
  if (folders.length === 0) return paths;
  for (const file of paths.filter(isFile))
    printWarning(`${file} is not a folder, and is left out.`);
  return folders;
}

export async function init(folders: string[], options: InitOptions): Promise<void> {
  const { lang: language, dryRun = false, keepManual, json } = options;
  const locations = nameNewFixtures(
    uniqueBy(withoutFiles(folders).map(locateFolder), ({ root }) => root),
  );
  for (const { workspaceRoot } of locations)
    await checkLanguageName(workspaceRoot, language, '--lang');
  const apply = (changes: readonly FileChange[]): string[] => {
    if (!dryRun) for (const { path, text } of changes) writeSafely(path, text);
    return changes.map(({ path }) => displayPath(path));
  };
  const verb = dryRun ? 'would write' : 'wrote';

  const adopted: FixtureLocation[] = [];
  const results = await reportEach(locations, options, async (oracle, location) => {
    const adoption = await planAdoption(oracle, location, { language, keepManual });
    const { choice, underivable, kept, warnings, error } = adoption;
    const written = apply(adoption.changes);
    adopted.push(location);
    const summary =
      written.length > 0 ? `${verb} ${written.join(' and ')}` : 'is a fixture already';
    const lines = [
      `${location.name}: ${summary}`,
      ...(choice ? [`  ${choice}`] : []),
      ...describeUnderivable(adoption, brevityOf(options)),
    ];
    return {
      lines,
      data: { status: 'initialized', language: adoption.language, written, underivable, kept },
      warnings,
      error,
    };
  });
  const attributes = apply(planLineEnds(locations.filter((one) => adopted.includes(one))));
  if (json) return printJson({ dryRun, results, written: attributes });
  printLines(attributes.map((path) => `${verb} ${path}, so that every checkout has LF line ends`));
  if (!dryRun && adopted.length > 0) {
    const roots = locations.filter((one) => adopted.includes(one)).map(({ root }) => root);
    printLines([
      `To write expected.json for review, run: ${hint(`update ${roots.map(folderWord).join(' ')}`, options)}`,
    ]);
  }
}
