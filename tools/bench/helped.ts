// The speed of a language that is asked through a helper, against its compiler's own check.
import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readBytes } from '../../libs/files/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from './measure.js';
import { CLI } from './peers.js';

export interface Trial {
  /** The fixture, what it holds in words, and its files that are counted. */
  folder: string;
  title: string;
  files: readonly string[];
  /** The compiler's own check. */
  floor: { name: string; command: string[]; cwd: string };
  /** The variables that name the toolchain's caches. A cold run gets an empty one. */
  caches?: readonly string[];
  /** The ratio to stay under. Default: 1.5. */
  target?: number;
  /** Default: true. */
  buildsHelper?: boolean;
}

export const filesUnder = (folder: string, pattern: RegExp): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => pattern.test(file));

export async function timeAgainstCompiler(
  { scratch, runs }: Settings,
  { folder, title, files, floor, caches = [], target = 1.5, buildsHelper = true }: Trial,
): Promise<void> {
  const cold = (command: string[], cwd: string): Contender => {
    const env: Record<string, string> = {};
    const prepare = (): void => {
      const empty = mkdtempSync(join(scratch, 'cache-'));
      for (const name of ['FIXTURE_ORACLE_CACHE_DIR', ...caches]) env[name] = empty;
    };
    return { command, options: { cwd, env }, prepare };
  };
  const references = [...CLI, 'references', '.'];
  const times = await race<string>(
    {
      [floor.name]: cold(floor.command, floor.cwd),
      ...(buildsHelper && { 'references, building the helper': cold(references, folder) }),
      references: { command: references, options: { cwd: folder } },
      graph: { command: [...CLI, 'graph', '.'], options: { cwd: folder } },
    },
    runs,
  );
  const lines = files.reduce(
    (sum, file) => sum + readBytes(join(folder, file)).toString().split('\n').length,
    0,
  );
  console.log(`  ${lines} lines of ${title}`);
  printSeconds(times);
  for (const run of Object.keys(times).filter((name) => name.startsWith('references')))
    printFigure(`${run} / ${floor.name}`, times[run]! / times[floor.name]!, target);
}
