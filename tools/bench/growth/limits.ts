// What is the compiler's own: where it runs out of stack, how it grows, and the memory that it takes.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { PACKAGE_ROOT } from '../../../libs/files/index.js';
import { printFigure, printSeconds, race, type Settings } from '../measure.js';
import { CLI, realPython } from '../peers.js';
import * as inputs from './inputs.js';

const TSC = [process.execPath, join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc')];
// Like the oracle, it emits and checks no types. A hidden folder is no part of a fixture.
const COMMANDS = {
  tsc: [...TSC, '--noCheck', '--outDir', '.out'],
  graph: [...CLI, 'graph', '.', '--no-cache'],
};
const CONFIG = { 'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"], "types": [] } }' };

const MOST_SECONDS = 60;

const CHAINS: [string, (size: number) => inputs.Files][] = [
  ['export { a } from', inputs.reExports],
  ['export *', inputs.starExports],
  ['extends', inputs.extendedConfigs],
];

async function compareChains({ scratch }: Settings): Promise<void> {
  for (const [index, [name, input]] of CHAINS.entries()) {
    for (const size of [500, 5000]) {
      const cwd = inputs.writeInput(join(scratch, `${index}-${size}`), {
        ...CONFIG,
        ...input(size),
      });
      const outcomes: string[] = [];
      for (const [tool, [file, ...args]] of Object.entries(COMMANDS)) {
        const options = { cwd, reject: false, timeout: MOST_SECONDS * 1000 };
        const { exitCode, stderr, timedOut } = await execa(file!, args, options);
        const failure = /stack/.test(stderr) ? 'out of stack' : `exit ${exitCode}`;
        const outcome = timedOut ? `over ${MOST_SECONDS} s` : exitCode === 0 ? 'works' : failure;
        outcomes.push(`${tool}: ${outcome}`.padEnd(20));
      }
      console.log(`  ${`${size} of ${name}`.padEnd(44)}${outcomes.join('').trimEnd()}`);
    }
  }
}

async function compareStars({ scratch, runs }: Settings): Promise<void> {
  for (const size of [50, 500]) {
    const cwd = inputs.writeInput(join(scratch, `stars-${size}`), {
      ...CONFIG,
      ...inputs.starsInUse(size),
    });
    const contenders = Object.entries(COMMANDS).map(
      ([tool, command]) =>
        [`${size} of export *, each in use: ${tool}`, { command, options: { cwd } }] as const,
    );
    printSeconds(await race(Object.fromEntries(contenders), runs));
  }
}

/** The most gigabytes that a process and its children hold together, looked at ten times a second. */
async function peakMemory([file, ...args]: string[], cwd: string): Promise<number> {
  const child = execa(file!, args, { cwd, stdout: 'ignore' });
  const ended = child.then(() => true);
  let peak = 0;
  while (!(await Promise.race([ended, setTimeout(100, false)]))) {
    const { stdout } = await execa('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
    const own = stdout
      .split('\n')
      .map((line) => line.trim().split(/\s+/).map(Number))
      .filter(([id, parent]) => id === child.pid || parent === child.pid);
    peak = Math.max(
      peak,
      own.reduce((sum, [, , kilobytes]) => sum + kilobytes!, 0),
    );
  }
  return (peak * 1024) / 1e9;
}

async function measureBigFiles(settings: Settings): Promise<void> {
  const python = await realPython(settings);
  const folderOf = (amount: number, megabytes: number): string =>
    inputs.writeInput(
      join(settings.scratch, `big-${amount}-${megabytes}`),
      inputs.bigPython(amount, megabytes),
    );
  const ours = (name: string, cwd: string): Promise<number> =>
    peakMemory([...CLI, name, '.', '--no-cache', '--python', python], cwd);
  const parse = 'import ast, gc; gc.disable(); ast.parse(open("big0.py", "rb").read())';
  const single = folderOf(1, 20);
  printFigure('GB, 20 MB of Python: ast.parse', await peakMemory([python, '-c', parse], single));
  const one = await ours('graph', single);
  printFigure('GB, 20 MB of Python: graph', one);
  printFigure('Two such files / one', (await ours('graph', folderOf(2, 20))) / one, 1.2);
  printFigure('GB, 5 MB of Python: references', await ours('references', folderOf(1, 5)));
}

export async function benchLimits(settings: Settings): Promise<void> {
  await compareChains(settings);
  await compareStars(settings);
  await measureBigFiles(settings);
}
