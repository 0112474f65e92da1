import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  changeDisk,
  digestBytes,
  digestValue,
  isFile,
  isWithin,
  listFolder,
  readBytes,
  readJsonFile,
  relativePath,
  writeSafely,
  type Listing,
} from '../files/index.js';
import type { Insight } from '../language/index.js';
import { isAnswerFile, skipsOf } from '../language/registry/index.js';
import { InputError, OracleError, ownIn, type Graph, type Pair } from '../model/index.js';
import {
  inputsOf,
  outnumberedBy,
  visibleFiles,
  type Oracle,
  type Subject,
} from '../oracle/index.js';
import { Scratch } from '../process/index.js';
import { compare, type Comparison } from './compare.js';
import { BASELINE, NO_FINDINGS, serializeBaseline, type KnownFindings } from './formats/index.js';
import { findingsOf, judge } from './gate.js';
import { digestTool } from './identity.js';
import { readProbes } from './probes.js';
import type { Scoring } from './result.js';
import { readInferred, runTool } from './run-tool.js';
import { asRecorded, readFinding, runsOn, toolsAround, type Tool } from './tools.js';

export interface ScoreOptions {
  /** The names of the tools. Default: all of the fixture's language. */
  tools?: readonly string[];
  updateBaseline?: boolean;
  keepScratch?: boolean;
}

export async function toolsFor(subject: Subject, names?: readonly string[]): Promise<Tool[]> {
  return (await toolsAround(subject)).filter(
    (tool) => runsOn(tool, subject.language.name) && (!names || names.includes(tool.name)),
  );
}

/** Config files outside the sources that the compiler reads, so that a tool can read them too. */
export async function outsideConfigs(subject: Subject): Promise<Map<string, string>> {
  const { configs = [] } = await subject.language.inputs(subject);
  const listed = new Set(subject.wholeListing.files.map((file) => subject.listing.locate(file)));
  return new Map([...configs].filter(([path]) => !listed.has(path)));
}

const listOwnFolder = ({ root, language, limits }: Subject): Listing =>
  listFolder(root, skipsOf(language), limits.files);

/** A digest of all in a fixture that a score depends on. */
export async function digestFixture(subject: Subject): Promise<string> {
  const own = subject.config.source ? listOwnFolder(subject) : subject.wholeListing;
  const files = own.files.filter(
    (file) => !isAnswerFile(file) || !/^(expected\.|oracle\.(allowlist|rules))/.test(file),
  );
  return digestValue([
    (await inputsOf(subject)).digest,
    files.map((file) => [file, digestBytes(readBytes(own.locate(file)))]),
  ]);
}

async function linksOf(
  tool: Tool,
  oracle: Oracle,
  subject: Subject,
  notes?: string[],
): Promise<Pair[]> {
  if (!tool.command) return readInferred(tool, subject);
  const configs = [...(await outsideConfigs(subject))];
  const isInside = ([path]: [string, string]): boolean => isWithin(subject.sourceRoot, path);
  const scratch = new Scratch(subject.sourceRoot, new Map(configs.filter((one) => !isInside(one))));
  try {
    const hidden = configs
      .filter(isInside)
      .map(([path]): [string, string] => [relativePath(subject.sourceRoot, path), path]);
    scratch.sync(new Map([...visibleFiles(subject), ...hidden]));
    return await runTool(tool, {
      oracle,
      subject,
      scratch,
      onCommand: (line) => notes?.push(`${tool.name} ran as: ${line}`),
    });
  } finally {
    if (notes) scratch.keep();
    else scratch.remove();
  }
}

function writeBaseline(path: string, tools: Record<string, KnownFindings>): void {
  const text = serializeBaseline(tools);
  if (text !== serializeBaseline({})) writeSafely(path, text);
  else if (isFile(path)) changeDisk(path, () => rmSync(path));
}

/** A comparison of nothing would give a perfect score. */
function refuseEmptyComparison(
  { name }: Tool,
  subject: Subject,
  { files, edges }: Graph,
  { covers }: Comparison,
): void {
  if (!files.some(covers))
    throw new InputError(
      `No parsed file of the fixture is in the "claims" of ${name}, so nothing would be compared.`,
    );
  const others = edges.length === 0 ? outnumberedBy(subject) : undefined;
  if (others)
    throw new InputError(
      `No edge is derived, and most of the sources are ${others.title}, so a score would say nothing. Set "language": "manual", or add those files to "exclude".`,
    );
}

/** Runs each tool on a fixture. One that fails leaves the others their scores. */
export async function scoreFixture(
  oracle: Oracle,
  subject: Subject,
  graph: Graph,
  options: ScoreOptions = {},
): Promise<Scoring & { warnings: string[] }> {
  const { name: fixture, root, workspaceRoot, language } = subject;
  let derived: Promise<Insight> | undefined;
  const insight = (): Promise<Insight> =>
    (derived ??= oracle.derive(subject).then((derivation) => derivation.insight()));
  const probes = await readProbes({ subject, graph, oracle, insight });
  const finding = readFinding(subject);
  const baselinePath = join(root, BASELINE.fileName);
  const baseline: Record<string, KnownFindings> = {
    ...readJsonFile(BASELINE, baselinePath)?.tools,
  };
  const path = isWithin(workspaceRoot, root) ? relativePath(workspaceRoot, root) || '.' : root;

  const scoring: Scoring & { warnings: string[] } = { results: [], unscored: [], warnings: [] };
  const tools = await toolsFor(subject);
  const declared = tools.map(({ name }) => name);
  for (const name of Object.keys(baseline).filter((one) => !declared.includes(one))) {
    if (options.updateBaseline && !options.tools) delete baseline[name];
    else
      scoring.warnings.push(
        `${BASELINE.fileName} has findings of ${name}, which does not run on this fixture.`,
      );
  }
  for (const whole of tools.filter(({ name }) => options.tools?.includes(name) ?? true)) {
    try {
      const tool = asRecorded(whole, finding);
      const digest = digestTool(whole, workspaceRoot);
      const links = await linksOf(
        tool,
        oracle,
        subject,
        options.keepScratch ? scoring.warnings : undefined,
      );
      const comparison = await compare(tool, links, { subject, graph }, insight);
      refuseEmptyComparison(tool, subject, graph, comparison);
      const { source, target } = finding?.tool === tool.name ? finding : {};
      const shrunkFor = source && target ? { source, target } : undefined;
      const evidence = { path, language, graph, links, comparison, probes, shrunkFor };
      if (options.updateBaseline)
        baseline[tool.name] = findingsOf(judge(tool, evidence, NO_FINDINGS));
      scoring.results.push({
        fixture,
        ...judge(tool, evidence, ownIn(baseline, tool.name) ?? NO_FINDINGS),
        digest,
      });
    } catch (error) {
      if (!(error instanceof OracleError)) throw error;
      scoring.unscored.push({
        fixture,
        tool: whole.name,
        status: 'failed',
        message: error.message,
      });
    }
  }
  if (options.updateBaseline) writeBaseline(baselinePath, baseline);
  const digest = await digestFixture(options.updateBaseline ? reopen(subject) : subject);
  for (const result of scoring.results) result.digest = digestValue([digest, result.digest]);
  return scoring;
}

const reopen = (subject: Subject): Subject =>
  subject.config.source ? subject : { ...subject, wholeListing: listOwnFolder(subject) };
