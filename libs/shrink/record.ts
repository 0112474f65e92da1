import { stringify } from 'smol-toml';
import { displayPath, isWithin, relativePath } from '../files/index.js';
import { CONFIG_FILE } from '../language/index.js';
import {
  serializeEdges,
  serializeJson,
  serializeReviewed,
  toReviewedLines,
} from '../model/index.js';
import { EXPECTED, EXPECTED_REFERENCES } from '../oracle/formats/index.js';
import { PROBES } from '../score/formats/index.js';
import { verifyPackage, versionOf } from '../score/index.js';
import { bytesOf, withParts } from './candidate.js';
import { FINDING, type Finding } from './formats/index.js';
import { recordName } from './names/record.js';
import { planProbes, lineBehind } from './probes.js';
import type { Problem } from './problem.js';

export type Recorded = Pick<Finding, 'minimal' | 'controls' | 'origin' | 'exercised'>;

export async function recordFinding(problem: Problem, recorded: Recorded): Promise<Finding> {
  const { best, corpus, oracle, fault } = problem;
  const { workspaceRoot } = corpus;
  const tool = withParts(problem.tool, best.parts);
  const named = 'reference' in fault ? recordName(fault, problem.outcome) : undefined;
  const site = 'fact' in fault ? await lineBehind(problem, fault.fact) : named?.site;
  const line = recorded.origin.line ?? (site && (best.lines?.[site.line - 1] ?? site.line));
  const packages = (tool.packages ?? [])
    .filter(({ isOff }) => !isOff)
    .map((one) => {
      const path = verifyPackage(tool, one, workspaceRoot);
      const place = isWithin(workspaceRoot, path)
        ? relativePath(workspaceRoot, path)
        : displayPath(path);
      return { name: one.name, sha256: one.sha256, origin: one.origin ?? place };
    });
  const { minimal, controls, origin, exercised } = recorded;
  return {
    version: 1,
    tool: tool.name,
    ...(named ?? ('fact' in fault ? { kind: fault.kind, ...fault.fact } : fault)),
    minimal,
    controls,
    // Until the cutting is done, the site may yet turn out to be another.
    origin: minimal ? { ...origin, line } : { ...origin, lines: best.lines && [...best.lines] },
    versions: {
      tool: await versionOf(tool, oracle, corpus),
      compiler: await oracle.identify(corpus),
    },
    capabilities: Object.keys(tool.capabilities ?? {}),
    claims: tool.claims ?? [],
    packages,
    prepare: tool.prepare ?? [],
    exercised,
  };
}

function noteOf({ origin, ...finding }: Finding): string {
  const source = finding.source ?? finding.site?.file;
  const site = source ? `, ${source}${origin.line ? `:${origin.line}` : ''}` : '';
  return `Shrunk from ${origin.repository}${origin.commit ? ` at ${origin.commit}` : ''}${site}.`;
}

export async function fixtureFiles(
  problem: Problem,
  finding: Finding,
): Promise<Map<string, string | Buffer>> {
  const { best, outcome } = problem;
  const files = new Map<string, string | Buffer>([
    ...[...best.files].map(([file, content]): [string, Buffer] => [file, bytesOf(content)]),
    [CONFIG_FILE, serializeJson(best.config)],
    [EXPECTED.fileName, serializeEdges(outcome.graph!.edges)],
    [FINDING.fileName, serializeJson(finding)],
  ]);
  if (finding.site) {
    const index = { files: [...outcome.truth!.names.values()], diagnostics: [] };
    files.set(EXPECTED_REFERENCES, serializeReviewed(toReviewedLines(index)));
  }
  const { probes } = await planProbes(problem, noteOf(finding));
  // With no such probe the file would be refused. The finding still pins the fault.
  if (probes.some((probe) => probe.forbid_resolved))
    files.set(PROBES.fileName, `${stringify({ probe: probes }).trimEnd()}\n`);
  return files;
}
