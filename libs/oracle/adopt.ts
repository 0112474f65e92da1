import { join } from 'node:path';
import {
  editJsonText,
  fixturePattern,
  isFile,
  isWithin,
  readTextFile,
  relativePath,
  withLfRules,
  type FixtureLocation,
} from '../files/index.js';
import { CONFIG_FILE, type Config } from '../language/index.js';
import {
  abridge,
  AbsentError,
  blindSpotWarnings,
  count,
  describeRecord,
  EDGES,
  findDrift,
  groupBy,
  OracleError,
  serializeJson,
  splitFacts,
  type Brevity,
  type EdgeRecord,
} from '../model/index.js';
import { thisCaller } from '../process/index.js';
import { describeChoice } from './detection.js';
import { EXPECTED, OVERRIDES } from './formats/index.js';
import { loadFixture, readExpected, readOverrides } from './load.js';
import { locateFixture } from './names.js';
import type { Oracle } from './oracle.js';
import { outnumberedBy, unreadSources } from './other-languages.js';
import { openSubject, type Subject } from './subject.js';

export interface FileChange {
  path: string;
  text: string;
}

/** What making a folder a fixture would do. The caller writes the changes, or only shows them. */
export interface Adoption {
  changes: FileChange[];
  language: string;
  /** Which language a new config names, and how to choose another, if the folder has several. */
  choice?: string;
  /** Edges of an existing `expected.json` that the graph lacks. */
  underivable: EdgeRecord[];
  /** Those of them that the changes make overrides. */
  kept: EdgeRecord[];
  warnings: string[];
  /** Why the edges could not be compared. The config is still made, so that it can be mended. */
  error?: OracleError;
}

export interface AdoptOptions {
  language?: string;
  keepManual?: boolean;
}

function newConfig({ root, workspaceRoot, language, name }: Subject, settings: Config): FileChange {
  const path = join(root, CONFIG_FILE);
  const schema = join(
    workspaceRoot,
    'node_modules/nx-fixture-oracle/schemas/oracle.config.schema.json',
  );
  // The schema knows only the built-in languages, so an editor would flag any other.
  const $schema = isFile(schema) && !language.code ? relativePath(root, schema) : undefined;
  const own = name === locateFixture(root, workspaceRoot).name ? undefined : name;
  return {
    path,
    text: serializeJson({ $schema, name: own, language: language.name, ...settings }),
  };
}

/** The settings that a new fixture starts with, less those that the defaults decide. */
function startingSettings({ language, config, root }: Subject): Config {
  // A folder with reviewed edges is in use, and its check must not fail for a file that it never had.
  const isInUse = isFile(join(root, EXPECTED.fileName));
  const all = {
    ...(language.files.embedded && { embeddedSources: true }),
    ...(language.hasReferences && !isInUse && { references: true }),
    ...language.startingSettings,
  };
  return Object.fromEntries(Object.entries(all).filter(([key]) => config[key] === undefined));
}

function withManualEdges(subject: Subject, edges: readonly EdgeRecord[]): FileChange {
  const path = join(subject.root, OVERRIDES.fileName);
  const entries = edges.map((edge) => ({ ...edge, note: 'Kept from expected.json.' }));
  const before = readTextFile(path)?.trim() ? readTextFile(path)! : '{}\n';
  const text = readOverrides(subject).manualEdges?.length
    ? entries.reduce((sum, entry) => editJsonText(sum, ['manualEdges', -1], entry), before)
    : editJsonText(before, ['manualEdges'], entries);
  return { path, text };
}

export async function planAdoption(
  oracle: Oracle,
  location: FixtureLocation,
  { language, keepManual }: AdoptOptions,
): Promise<Adoption> {
  const found = await openSubject(location, thisCaller(), { language });
  const isNew = !isFile(join(location.root, CONFIG_FILE));
  const settings = isNew ? startingSettings(found) : {};
  const subject = { ...found, config: { ...found.config, ...settings } };
  // This throws if the language that would be written down is only that of some stray files.
  if (subject.config.language === undefined && outnumberedBy(subject))
    await oracle.generate(subject);
  const adoption: Adoption = {
    changes: isNew ? [newConfig(subject, settings)] : [],
    language: subject.language.name,
    choice: isNew && subject.config.language === undefined ? describeChoice(subject) : undefined,
    underivable: [],
    kept: [],
    warnings: blindSpotWarnings(unreadSources(subject), subject.config.allowUnread),
  };
  if (
    !isNew &&
    language !== undefined &&
    (await loadFixture(location)).config.language !== language
  )
    adoption.warnings.push(
      `${CONFIG_FILE} is there already, and is left as it is. To make the language ${language}, set "language" in it.`,
    );
  try {
    const expected = readExpected(location);
    if (!expected) return adoption;
    adoption.underivable = findDrift(
      EDGES,
      expected,
      (await oracle.generate(subject)).graph.edges,
    ).removed;
  } catch (error) {
    if (!(error instanceof OracleError)) throw error;
    if (!(error instanceof AbsentError) || keepManual) return { ...adoption, error };
    return {
      ...adoption,
      warnings: [...adoption.warnings, `expected.json was not compared: ${error.message}`],
    };
  }
  if (!keepManual) return adoption;
  const { manualEdges = [], suppressedEdges = [] } = readOverrides(location);
  const { unmatched } = splitFacts(EDGES, adoption.underivable, [
    ...manualEdges,
    ...suppressedEdges,
  ]);
  adoption.kept = unmatched.filter(({ source, target }) => source !== target);
  if (adoption.kept.length > 0) adoption.changes.push(withManualEdges(subject, adoption.kept));
  return adoption;
}

/** The changes to `.gitattributes` that give these fixtures LF line ends in every checkout. */
export function planLineEnds(locations: readonly FixtureLocation[]): FileChange[] {
  const byFolder = groupBy(locations, ({ root, workspaceRoot }) =>
    isWithin(workspaceRoot, root) ? workspaceRoot : root,
  );
  return [...byFolder].flatMap(([folder, group]) => {
    const path = join(folder, '.gitattributes');
    const before = readTextFile(path) ?? '';
    const patterns = group.map(({ root }) => fixturePattern(relativePath(folder, root)));
    const text = withLfRules(before, patterns);
    return text === before ? [] : [{ path, text }];
  });
}

export function describeUnderivable({ underivable, kept }: Adoption, brevity: Brevity): string[] {
  if (underivable.length === 0) return [];
  const lines = abridge(
    underivable,
    brevity,
    'edge',
    (edge) => `${describeRecord(edge)}${kept.includes(edge) ? ', kept as a manual edge' : ''}`,
  ).map((line) => `    ${line}`);
  return [
    `  The oracle cannot derive ${count(underivable.length, 'edge')} of expected.json:`,
    ...lines,
    ...(kept.length > 0 ? [] : ['  To keep such edges as overrides, add --keep-manual.']),
  ];
}
