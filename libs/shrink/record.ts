import { stringify } from 'smol-toml';
import {
  CONFIG,
  displayPath,
  EXPECTED,
  FINDING,
  isWithin,
  PROBES,
  relativePath,
  type Finding,
} from '../fixture/index.js';
import { serializeEdges, serializeJson } from '../graph/index.js';
import { verifyPackage, versionOf } from '../score/index.js';
import { bytesOf, withParts } from './candidate.js';
import { planProbes, siteOf } from './probes.js';
import type { Problem } from './problem.js';

export type Recorded = Pick<Finding, 'minimal' | 'controls' | 'origin' | 'exercised'>;

export async function recordFinding(problem: Problem, recorded: Recorded): Promise<Finding> {
  const { best, corpus, oracle, fault } = problem;
  const { workspaceRoot } = corpus;
  const tool = withParts(problem.tool, best.parts);
  const site = 'source' in fault ? siteOf(problem, fault) : undefined;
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
    ...fault,
    minimal,
    controls,
    // Until the cutting is done, the site may yet turn out to be another.
    origin: minimal ? { ...origin, line } : { ...origin, lines: best.lines && [...best.lines] },
    versions: {
      tool: await versionOf(tool, oracle, corpus),
      compiler: await oracle.compilerFor(corpus).identify(corpus),
    },
    capabilities: Object.keys(tool.capabilities ?? {}),
    claims: tool.claims ?? [],
    packages,
    prepare: tool.prepare ?? [],
    exercised,
  };
}

function noteOf({ origin, source }: Finding): string {
  const site = source ? `, ${source}${origin.line ? `:${origin.line}` : ''}` : '';
  return `Shrunk from ${origin.repository}${origin.commit ? ` at ${origin.commit}` : ''}${site}.`;
}

export function fixtureFiles(problem: Problem, finding: Finding): Map<string, string | Buffer> {
  const { best, outcome } = problem;
  return new Map<string, string | Buffer>([
    ...[...best.files].map(([file, content]): [string, Buffer] => [file, bytesOf(content)]),
    [CONFIG.fileName, serializeJson(best.config)],
    [EXPECTED.fileName, serializeEdges(outcome.graph!.edges)],
    [
      PROBES.fileName,
      `${stringify({ probe: planProbes(problem, noteOf(finding)).probes }).trimEnd()}\n`,
    ],
    [FINDING.fileName, serializeJson(finding)],
  ]);
}
