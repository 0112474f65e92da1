// The command that shrinks one finding.
import { posix } from 'node:path';
import { digestValue, isWithin, relativePath, type FixtureLocation } from '../files/index.js';
import { shortNameOf, type Language } from '../language/index.js';
import { describePosition, shellWord, type Pair, type Written } from '../model/index.js';

const FINDINGS = 'fixtures/findings';
const LONGEST_WORD = 40;

export interface Shrinkable {
  tool: string;
  /** The fixture's folder, from the workspace root. */
  path: string;
  language: Language;
}

/** A fixture's folder as an argument of a command that runs at the workspace root. */
export const pathOfFixture = ({ root, workspaceRoot }: FixtureLocation): string =>
  isWithin(workspaceRoot, root)
    ? relativePath(workspaceRoot, root).replace(/^-/, './-') || '.'
    : root;

/** Words for a folder's name. Findings in files of one name get the same. */
export function slugOf(tool: string, { files }: Language, finding: Pair | Written): string {
  const words =
    'source' in finding
      ? [shortNameOf(files, finding.source), shortNameOf(files, finding.target)]
      : [shortNameOf(files, finding.file), finding.name, `${finding.line}-${finding.column}`];
  return [tool, ...words]
    .map((word) => word.slice(0, LONGEST_WORD))
    .join('-')
    .replace(/[^\p{L}\p{N}_]+/gu, '-');
}

/** `--out` is outside the fixture, and ends in a digest, so that no two findings share it. */
export function shrinkCommand(
  { tool, path, language }: Shrinkable,
  finding: Pair | Written,
): string {
  const isEdge = 'source' in finding;
  const which = isEdge
    ? ['--source', finding.source, '--target', finding.target]
    : ['--at', describePosition(finding)];
  const holdsFindings = ['.', 'fixtures', FINDINGS].includes(path);
  const folder = holdsFindings ? posix.join(path, '../shrunk') : FINDINGS;
  const digest = digestValue([tool, path, isEdge ? which : finding.file]).slice(0, 6);
  const out = `${folder}/${slugOf(tool, language, finding)}-${digest}`;
  return ['fixture-oracle', 'shrink', path, '--tool', tool, ...which, '--out', out]
    .map(shellWord)
    .join(' ');
}
