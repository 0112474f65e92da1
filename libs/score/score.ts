import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  changeDisk,
  digestBytes,
  digestValue,
  isFile,
  listFolder,
  readBytes,
  readJsonFile,
  writeSafely,
  type Listing,
} from '../files/index.js';
import type { Insight } from '../language/index.js';
import { isAnswerFile, skipsOf } from '../language/registry/index.js';
import { InputError, OracleError, ownIn, type Graph, type NameIndex } from '../model/index.js';
import { inputsOf, outnumberedBy, type Oracle, type Subject } from '../oracle/index.js';
import { answerOf } from './answer.js';
import { assess, type Assessment } from './assess.js';
import { BASELINE, NO_FINDINGS, serializeBaseline, type KnownFindings } from './formats/index.js';
import { findingsOf, judge } from './gate.js';
import { digestTool } from './identity.js';
import { probesFor, readProbes } from './probes/read.js';
import { findSite } from './recorded-site.js';
import { openTruth, planExam } from './references/exam.js';
import type { Truth } from './references/truth.js';
import type { FreshScoring } from './result.js';
import { pathOfFixture } from './shrink-command.js';
import {
  asRecorded,
  isScoredOn,
  needsNames,
  ownTruthOf,
  readFinding,
  runsOn,
  toolsAround,
  type Tool,
} from './tools.js';

export interface ScoreOptions {
  /** The names of the tools. Default: all of the fixture's language. */
  tools?: readonly string[];
  updateBaseline?: boolean;
  keepScratch?: boolean;
  /** The fixture's references, if they are at hand. Otherwise they are derived when needed. */
  references?: NameIndex;
  /** A tool to score alone, whether or not the workspace declares it. */
  given?: Tool;
}

export async function toolsFor(subject: Subject, names?: readonly string[]): Promise<Tool[]> {
  return (await toolsAround(subject)).filter(
    (tool) => runsOn(tool, subject.language.name) && (!names || names.includes(tool.name)),
  );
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
  { comparison, names }: Assessment,
): void {
  if (names?.exam.files.length === 0 || (comparison && !files.some(comparison.covers)))
    throw new InputError(
      `No parsed file of the fixture is in the "claims" of ${name}, so nothing would be compared.`,
    );
  const others = edges.length === 0 ? outnumberedBy(subject) : undefined;
  if (others)
    throw new InputError(
      `No edge is derived, and most of the sources are ${others.title}, so a score would say nothing. Set "language": "${others.reader ?? 'manual'}", or add those files to "exclude".`,
    );
}

export function refuseOtherLanguage(tool: Tool, { language }: Subject): void {
  if (!runsOn(tool, language.name))
    throw new InputError(`${tool.name} does not run on ${language.name}.`);
}

export function refuseLackingNames(tool: Tool, { language }: Subject): void {
  const own = ownTruthOf(tool, language);
  if (own) throw new InputError(`${own}.`);
  if (needsNames(tool) && !language.hasReferences)
    throw new InputError(
      `${tool.name} gives references, and the language ${language.name} has none to compare them with. Set the tool's "languages".`,
    );
}

/** Runs each tool on a fixture. One that fails leaves the others their scores. */
export async function scoreFixture(
  oracle: Oracle,
  subject: Subject,
  graph: Graph,
  options: ScoreOptions = {},
): Promise<FreshScoring> {
  const { name: fixture, root, workspaceRoot, language } = subject;
  let derived: Promise<Insight> | undefined;
  const insight = (): Promise<Insight> =>
    (derived ??= oracle.derive(subject).then((derivation) => derivation.insight()));
  let opened: Promise<Truth> | undefined;
  const openNames = async (): Promise<Truth> =>
    openTruth(
      oracle,
      subject,
      options.references ?? (await oracle.generate(subject, { references: true })).references!,
    );
  const truth = (): Promise<Truth> => (opened ??= openNames());
  const finding = readFinding(subject);
  const { given } = options;
  const others = (await toolsFor(subject)).filter(({ name }) => name !== given?.name);
  const tools = given ? [...others, given] : others;
  const wanted = given ? [given.name] : options.tools;
  const isForNames = finding?.site ?? tools.some((tool) => isScoredOn(tool, 'references'));
  const allProbes = await readProbes(
    { subject, graph, oracle, insight },
    isForNames && language.hasReferences ? truth : undefined,
  );
  const baselinePath = join(root, BASELINE.fileName);
  const baseline: Record<string, KnownFindings> = {
    ...readJsonFile(BASELINE, baselinePath)?.tools,
  };
  const path = pathOfFixture(subject);

  const scoring: FreshScoring = { results: [], unscored: [], verdicts: [], warnings: [] };
  const declared = tools.map(({ name }) => name);
  for (const name of Object.keys(baseline).filter((one) => !declared.includes(one))) {
    if (options.updateBaseline && !wanted) delete baseline[name];
    else
      scoring.warnings.push(
        `${BASELINE.fileName} has findings of ${name}, which does not run on this fixture.`,
      );
  }
  for (const whole of tools.filter(({ name }) => wanted?.includes(name) ?? true)) {
    const message = ownTruthOf(whole, language);
    if (message) {
      scoring.unscored.push({ fixture, tool: whole.name, status: 'skipped', message });
      continue;
    }
    try {
      const tool = asRecorded(whole, finding);
      const digest = digestTool(whole, workspaceRoot);
      refuseLackingNames(tool, subject);
      const { probes, warnings } = probesFor(tool, allProbes);
      scoring.warnings.push(...warnings);
      const { source, target, site } = finding?.tool === tool.name ? finding : {};
      const own = site && findSite(await truth(), finding!);
      const extra = probes.flatMap(({ names }) => names?.questions ?? []);
      const exam = needsNames(tool)
        ? planExam(tool, await truth(), { extra, always: own?.use })
        : undefined;
      const notes = options.keepScratch ? scoring.warnings : undefined;
      const answer = await answerOf(tool, { oracle, subject, asking: exam }, notes);
      const assessment = await assess(tool, answer, { subject, graph, exam }, insight);
      refuseEmptyComparison(tool, subject, graph, assessment);
      if (assessment.names?.counts.right === 0 && assessment.names.faults.length === 0)
        scoring.warnings.push(
          `No name was judged right or wrong, so the references of ${tool.name} are untested here.`,
        );
      const shrunkFor = { pair: source && target ? { source, target } : undefined, use: own?.use };
      const evidence = { ...assessment, path, language, graph, probes, shrunkFor };
      if (options.updateBaseline)
        baseline[tool.name] = findingsOf(judge(tool, evidence, NO_FINDINGS));
      scoring.results.push({
        fixture,
        ...judge(tool, evidence, ownIn(baseline, tool.name) ?? NO_FINDINGS),
        digest,
      });
      if (assessment.names)
        scoring.verdicts.push({ tool: tool.name, files: assessment.names.records });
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
