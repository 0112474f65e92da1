import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { listFolder, PACKAGE_ROOT } from '../../libs/files/index.js';
import { ALWAYS_SKIPPED } from '../../libs/language/registry/index.js';
import { count, InputError } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, run, type Contender, type Settings } from './measure.js';
import { CLI, copyPythonTree, installPythonPeers, realPython } from './peers.js';

export const FLOOR = join(PACKAGE_ROOT, 'tools/bench/floor.py');

const PEAK_MEMORY = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))`;

export async function peakMegabytes(
  { command, options, prepare }: Contender,
  python: string,
): Promise<number> {
  prepare?.();
  return Number((await execa(python, ['-c', PEAK_MEMORY, ...command], options)).stdout);
}

export function describeTree(tree: string): { files: string[]; packages: string[]; lines: number } {
  const files = listFolder(tree, ALWAYS_SKIPPED).files.filter((file) => /\.pyi?$/.test(file));
  const packages = files.flatMap((file) => /^([^/]+)\/__init__\.py$/.exec(file)?.[1] ?? []);
  const lengths = files.map(
    (file) => readFileSync(join(tree, file), 'latin1').split('\n').length - 1,
  );
  return { files, packages, lines: lengths.reduce((sum, length) => sum + length, 0) };
}

/** Each copy has package names and contents of its own, so that no work is shared. */
export function multiply(tree: string, copies: number): string {
  const { files, packages } = describeTree(tree);
  const names = new RegExp(`\\b(${packages.join('|') || '$^'})\\b`, 'g');
  const folder = `${tree}-${copies}`;
  for (const file of files) {
    const text = readFileSync(join(tree, file), 'latin1');
    for (let copy = 0; copy < copies; copy += 1) {
      const path = join(
        folder,
        file.replace(names, `$1${copy}`).replace(/^[^/]+(?=\.pyi?$)/, `$&${copy}`),
      );
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${text.replace(names, `$1${copy}`)}\n# ${copy}\n`, 'latin1');
    }
  }
  return folder;
}

export async function benchPython(settings: Settings): Promise<void> {
  const peers = await installPythonPeers();
  const tree = await copyPythonTree(settings);
  const python = await realPython(settings);
  const { files, packages, lines } = describeTree(tree);
  if (lines < 500_000)
    throw new InputError(`The tree has ${count(lines, 'line')}, and needs 500,000.`);
  const ruffVersion = (await execa(join(peers, 'ruff'), ['--version'])).stdout;
  console.log(`  ${count(files.length, 'file')}, ${count(lines, 'line')}, ${ruffVersion}`);

  const cache = join(settings.scratch, 'cache');
  const graph = (folder: string, prepare: () => void): Contender => ({
    command: [...CLI, 'graph', folder, '--python', python],
    options: { env: { FIXTURE_ORACLE_CACHE_DIR: cache } },
    prepare,
  });
  const cold = (folder: string): Contender =>
    graph(folder, () => rmSync(cache, { recursive: true, force: true }));
  const ruff = {
    command: [join(peers, 'ruff'), 'analyze', 'graph', '--quiet'],
    options: { cwd: tree },
  };
  const grimp = 'import grimp, sys; grimp.build_graph(*sys.argv[1:], cache_dir=None)';
  const first = await race(
    {
      floor: { command: [python, '-I', '-S', FLOOR, tree] },
      cold: cold(tree),
      grimp: { command: [join(peers, 'python'), '-c', grimp, ...packages], options: { cwd: tree } },
    },
    settings.runs,
  );
  let edits = 0;
  const edit = (): void =>
    appendFileSync(join(tree, files[(edits += 97) % files.length]!), '\nimport os\n');
  const second = await race({ ruff, 'after one edit': graph(tree, edit) }, settings.runs * 4 + 1);
  printSeconds({ ...first, ...second });
  printFigure('cold / floor', first.cold / first.floor, 1.25);
  printFigure('after one edit / ruff', second['after one edit'] / second.ruff, 0.7);
  printFigure('cold / ruff', first.cold / second.ruff);

  printFigure('ten times the files / cold', (await run(cold(multiply(tree, 10)))) / first.cold, 11);
  const copies = Math.ceil(1_000_000 / lines);
  const peak = await peakMegabytes(cold(multiply(tree, copies)), python);
  printFigure(`largest process at ${count(copies * lines, 'line')}, MB`, peak, 300);
}
