import { cpSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { isFile, PACKAGE_ROOT, writeSafely } from '../../libs/files/index.js';
import type { References, Written } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from './measure.js';
import { CLI, installNodePeers, ZOD_SOURCES } from './peers.js';
import { compareWith } from './typescript-verdicts.js';
import { scipCommand, scipTypeScript, tsserver } from './typescript-witnesses.js';

const INSTALLED = join(PACKAGE_ROOT, 'node_modules');

/** Packages that ship their sources. ESLint's are CommonJS with types in comments. */
const PROJECTS = {
  zod: ZOD_SOURCES,
  entities: join(INSTALLED, 'entities/src'),
  eslint: join(INSTALLED, 'eslint/lib'),
};

const CONFIG = {
  compilerOptions: {
    target: 'es2022',
    module: 'preserve',
    strict: true,
    allowJs: true,
    types: ['node'],
  },
};

const MOST_SHOWN = 30;

const oracle = (root: string): Contender => ({
  command: [...CLI, 'references', root, '--no-cache', '--lang', 'typescript'],
});

function copyProject(from: string, root: string): string {
  cpSync(from, root, { recursive: true, filter: (path) => basename(path) !== '.git' });
  const wanted = { 'tsconfig.json': CONFIG, 'package.json': { name: 'project', version: '1.0.0' } };
  for (const [file, content] of Object.entries(wanted))
    if (!isFile(join(root, file))) writeSafely(join(root, file), JSON.stringify(content));
  return root;
}

const TESTS = /(^|\/)_*tests?_*\/|\.(test|spec)\./;

function unknownPercent({ references, external, unknown }: References, left: RegExp[]): number {
  const outsideTests = (names: Written[]): number =>
    names.filter(({ file }) => !left.some((one) => one.test(file))).length;
  const all = outsideTests(references) + outsideTests(external) + outsideTests(unknown);
  return (100 * outsideTests(unknown)) / all;
}

async function checkAnswers(root: string, peers: string): Promise<void> {
  const [program, ...args] = oracle(root).command;
  const found = JSON.parse((await execa(program!, args, { maxBuffer: 1e9 })).stdout) as References;
  const name = basename(root);
  printFigure(
    `${name}: % unknown, outside its tests`,
    unknownPercent(found, [TESTS]),
    name === 'zod' ? 1 : undefined,
  );
  printFigure('  and outside its benchmarks', unknownPercent(found, [TESTS, /(^|\/)benchmarks\//]));
  const witnesses = {
    tsserver: tsserver(join(INSTALLED, 'typescript/lib/tsserver.js')),
    'scip-typescript': scipTypeScript(peers),
  };
  for (const [witnessName, witness] of Object.entries(witnesses)) {
    console.log(`  ${name}, beside ${witnessName}`);
    const differences = await compareWith(witness, root, found);
    for (const line of differences.slice(0, MOST_SHOWN)) console.log(`      ${line}`);
    // The other witness has an older compiler, and departs from it by design.
    if (witnessName === 'tsserver') printFigure(`${name}: differences`, differences.length, 0);
  }
}

/** Copies of one project under one config, so that one program holds them all. */
function writeCopies(root: string, copies: number): string {
  for (let index = 0; index < copies; index += 1)
    cpSync(join(ZOD_SOURCES, 'v3'), join(root, `copy${index}`), { recursive: true });
  writeSafely(join(root, 'tsconfig.json'), JSON.stringify(CONFIG));
  return root;
}

async function checkTimes({ scratch, runs }: Settings, peers: string): Promise<void> {
  const zod = copyProject(ZOD_SOURCES, join(scratch, 'timed'));
  const times = await race(
    {
      'zod, the oracle': oracle(zod),
      'zod, scip-typescript': { command: scipCommand(peers, zod) },
      "zod's v3, the oracle": oracle(writeCopies(join(scratch, 'one'), 1)),
      'ten copies of it, the oracle': oracle(writeCopies(join(scratch, 'ten'), 10)),
    },
    runs,
  );
  printSeconds(times);
  printFigure(
    'oracle / scip-typescript',
    times['zod, the oracle'] / times['zod, scip-typescript'],
    0.6,
  );
  printFigure(
    'ten copies / one',
    times['ten copies of it, the oracle'] / times["zod's v3, the oracle"],
    11,
  );
}

/** With `--tree` it checks the answers on that project alone, and times nothing. */
export async function benchTypeScriptReferences(settings: Settings): Promise<void> {
  const { scratch, tree } = settings;
  const peers = await installNodePeers();
  // Timed first, while neither tool has a package to read.
  if (!tree) await checkTimes(settings, peers);
  // The witnesses see packages, which shows any answer that is wrong for the lack of them.
  symlinkSync(INSTALLED, join(scratch, 'node_modules'));
  for (const [name, from] of Object.entries(tree ? { [basename(tree)]: tree } : PROJECTS))
    await checkAnswers(copyProject(from, join(scratch, name)), peers);
}
