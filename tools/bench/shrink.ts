import { join } from 'node:path';
import { execa } from 'execa';
import { writeSafely } from '../../libs/files/index.js';
import { printFigure, type Settings } from './measure.js';
import { CLI, realPython } from './peers.js';

const FILES = 5000;
const nameOf = (index: number): string =>
  `p${String(Math.floor(index / 100)).padStart(2, '0')}/m${String(index).padStart(4, '0')}.py`;

/** Zeller and Hildebrandt's ddmin, with remembered results. It gives the number of tests. */
function countDdmin(items: readonly number[], shows: (list: number[]) => boolean): number {
  const tried = new Map<string, boolean>();
  const test = (list: number[]): boolean =>
    tried.get(list.join()) ?? tried.set(list.join(), shows(list)).get(list.join())!;
  let current = [...items];
  for (let parts = 2; current.length > 1;) {
    const cut = (index: number): number => Math.floor((index * current.length) / parts);
    const indexes = Array.from({ length: parts }, (_, index) => index);
    const subset = indexes.map((index) => current.slice(cut(index), cut(index + 1))).find(test);
    const rest = subset
      ? undefined
      : indexes
          .map((index) => current.toSpliced(cut(index), cut(index + 1) - cut(index)))
          .find(test);
    if (!subset && !rest && parts >= current.length) break;
    parts = subset ? 2 : rest ? Math.max(parts - 1, 2) : Math.min(parts * 2, current.length);
    current = subset ?? rest ?? current;
  }
  return tried.size;
}

export async function benchShrink(settings: Settings): Promise<void> {
  const { scratch } = settings;
  const python = await realPython(settings);
  const others = Array.from({ length: FILES - 2 }, (_, index) => index + 2);
  for (let index = 0; index < FILES; index += 1)
    writeSafely(join(scratch, 'corpus', nameOf(index)), `VALUE = ${index}\n`);
  const pair = ['--source', nameOf(0), '--target', nameOf(1)];
  const tool = `const needed = process.argv.slice(1).every((file) => fs.existsSync(file));
    const edges = { "control_user.py": ["control_used.py"], "${nameOf(0)}": needed ? ["${nameOf(1)}"] : [] };
    console.log(JSON.stringify(edges));`;
  for (const needed of [[], [3301], [777, 4444], [1234, 2999, 4871], [4997, 4998, 4999]]) {
    const command = [process.execPath, '-e', tool, ...needed.map(nameOf)];
    writeSafely(
      join(scratch, 'oracle.tools.json'),
      JSON.stringify({ tools: { planted: { command } } }),
    );
    const args = [
      'shrink',
      'corpus',
      '--tool',
      'planted',
      ...pair,
      '--out',
      `out-${needed.join('-')}`,
      '--json',
      '--python',
      python,
    ];
    const { stdout, durationMs } = await execa(CLI[0]!, [...CLI.slice(1), ...args], {
      cwd: scratch,
      env: { FIXTURE_ORACLE_CACHE_DIR: join(scratch, 'cache') },
    });
    const { files, runs } = JSON.parse(stdout) as { files: string[]; runs: { files: number } };
    if (files.length !== needed.length + 2)
      throw new Error(`The core is wrong: ${files.join(' ')}`);
    const ddmin = countDdmin(others, (list) => needed.every((index) => list.includes(index)));
    console.log(
      `  needed: ${needed.join(', ') || 'none'}. ${(durationMs / 1000).toFixed(1)} s in all. ddmin takes ${ddmin} runs.`,
    );
    printFigure('runs on the file axis', runs.files, 60);
  }
}
