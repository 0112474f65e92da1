import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_ROOT, readBytes } from '../../libs/files/index.js';
import { count, type References } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, run, type Contender, type Settings } from './measure.js';
import {
  CLI,
  copyPythonTree,
  installNodePeers,
  installProjects,
  packageFolder,
  realPython,
} from './peers.js';
import { describeTree, FLOOR, multiply, peakMegabytes } from './python.js';

/** The most of each project's names that may be unknown, in percent. */
const PROJECTS = { flask: 12, networkx: 12, django: undefined, sympy: undefined };

const WITNESS = join(PACKAGE_ROOT, 'tools/bench/witness.py');

const MOST_SHOWN = 30;

interface Testimony {
  files: number;
  imported: number;
  compared: Record<string, number>;
  differences: object[];
}

function oracle(tree: string, { python, scratch }: Settings, prepare?: () => void): Contender {
  const cache = join(scratch, 'cache');
  return {
    command: [...CLI, 'references', tree, '--lang', 'python', '--python', python!],
    options: { env: { FIXTURE_ORACLE_CACHE_DIR: cache } },
    prepare: prepare ?? (() => rmSync(cache, { recursive: true, force: true })),
  };
}

async function checkAnswers(
  name: string,
  tree: string,
  settings: Settings,
  most?: number,
): Promise<void> {
  const file = join(settings.scratch, 'references.json');
  const { command, options } = oracle(tree, settings);
  await run({ command, options: { ...options, stdout: { file }, buffer: { stdout: false } } });
  const { references, external, unknown } = JSON.parse(readBytes(file).toString()) as References;
  const all = references.length + external.length + unknown.length;
  const keywords = unknown.filter(({ reason }) => reason === 'callee').length;
  printFigure(`${name}: % unknown, of ${count(all, 'name')}`, (100 * unknown.length) / all, most);
  printFigure(
    '  less the keywords of unknown callees',
    (100 * (unknown.length - keywords)) / (all - keywords),
  );

  const { stdout } = await execa(settings.python!, ['-B', '-W', 'ignore', WITNESS, tree, file]);
  const { files, imported, compared, differences } = JSON.parse(stdout) as Testimony;
  const total = Object.values(compared).reduce((sum, one) => sum + one, 0);
  console.log(
    `    ${imported} of ${files} files load; ${count(total, 'name')}: ${JSON.stringify(compared)}`,
  );
  for (const one of differences.slice(0, MOST_SHOWN)) console.log(`    ${JSON.stringify(one)}`);
  printFigure('  differences from the running interpreter', differences.length, 0);
}

async function timeSymPy(tree: string, settings: Settings): Promise<void> {
  const { files } = describeTree(tree);
  let edits = 0;
  const edit = (): void =>
    appendFileSync(join(tree, files[(edits += 97) % files.length]!), '\nimport os\n');
  const cold = oracle(tree, settings);
  const times = await race(
    {
      'SymPy, the floor': { command: [settings.python!, '-I', '-S', FLOOR, tree] },
      'SymPy, cold': cold,
      'SymPy, after one edit': oracle(tree, settings, edit),
    },
    settings.runs,
  );
  printSeconds(times);
  printFigure('cold / floor', times['SymPy, cold'] / times['SymPy, the floor'], 5);
  printFigure('after one edit / cold', times['SymPy, after one edit'] / times['SymPy, cold'], 0.35);
  printFigure('largest process, MB', await peakMegabytes(cold, settings.python!), 1024);
}

async function timeNetworkx(tree: string, settings: Settings): Promise<void> {
  const { 'networkx, cold': cold } = await race(
    { 'networkx, cold': oracle(tree, settings) },
    settings.runs,
  );
  // With no list of installed packages it would ask pip for one.
  const environment = join(settings.scratch, 'environment.json');
  writeFileSync(environment, '[]');
  const theirs = await run({
    command: [
      join(await installNodePeers(), 'scip-python'),
      'index',
      '--quiet',
      '--project-version',
      '1',
      '--environment',
      environment,
    ],
    options: { cwd: tree, env: { NODE_OPTIONS: '--max-old-space-size=8192' } },
  });
  printSeconds({ 'networkx, cold': cold, 'networkx, scip-python, one run': theirs });
  printFigure('cold / scip-python', cold / theirs, 0.1);
  printFigure(
    'ten times the files / cold',
    (await run(oracle(multiply(tree, 10), settings))) / cold,
    11,
  );
}

/** With `--tree` it checks the answers on that folder alone, and times nothing. It imports the code. */
export async function benchPythonReferences(given: Settings): Promise<void> {
  const python = await realPython({ ...given, python: given.python ?? (await installProjects()) });
  const settings = { ...given, python };
  if (given.tree) return checkAnswers('the tree', await copyPythonTree(settings), settings);
  const trees: Record<string, string> = {};
  for (const [name, most] of Object.entries(PROJECTS)) {
    const tree = await packageFolder(python, name);
    trees[name] = await copyPythonTree({
      ...settings,
      tree,
      scratch: join(settings.scratch, name),
    });
    await checkAnswers(name, trees[name], settings, most);
  }
  await timeSymPy(trees.sympy!, settings);
  await timeNetworkx(trees.networkx!, settings);
}
