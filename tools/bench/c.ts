// C and C++ against what GCC includes and what its object files need, and their speed against Clang's.
import { availableParallelism } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { join as toLine, split } from 'shlex';
import { readBytes, writeSafely } from '../../libs/files/index.js';
import {
  closure,
  groupBy,
  spotHiding,
  type Graph,
  type References,
} from '../../libs/model/index.js';
import { timeAgainstCompiler } from './helped.js';
import type { Settings } from './measure.js';
import { copyAsFixture, fetchProject, printedBy, type ProjectName } from './real-projects.js';
import { printAgreement, printUnknown } from './witness.js';

interface Unit {
  file: string;
  /** The compiler that CMake chose, which is GCC, and the options that decide what is read. */
  program: string;
  options: string[];
}

interface Compiled extends Unit {
  headers: string[];
  defined: string[];
  needed: string[];
}

// Without it, GCC keeps each static function of a header, called or not.
const ONLY_WHAT_IS_USED = ['-w', '-ftoplevel-reorder'];

async function configure(
  { scratch }: Settings,
  name: ProjectName,
  language: string,
  options: string[],
): Promise<{ folder: string; units: Unit[] }> {
  const config = { language, allowUnread: true };
  const folder = copyAsFixture(await fetchProject(name), join(scratch, basename(name)), config);
  const args = ['-B', 'build', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON', ...options];
  await execa('cmake', args, { cwd: folder, env: { CC: 'gcc', CXX: 'g++' } });
  const entries = JSON.parse(readBytes(join(folder, 'build/compile_commands.json')).toString()) as {
    file: string;
    command: string;
  }[];
  const units = entries.map(({ file, command }) => {
    const [program, ...words] = split(command);
    const kept = words.filter((word) => /^(-[IDU/]|-std=|-isystem|\/)/.test(word) && word !== file);
    return { file: relative(folder, file), program: program!, options: kept };
  });
  return { folder, units };
}

async function compile(cwd: string, unit: Unit, object: string): Promise<Compiled> {
  // -MD and not -MMD, which would leave out the project's own headers that come through -isystem.
  const args = [
    ...unit.options,
    ...ONLY_WHAT_IS_USED,
    '-MD',
    '-MF',
    `${object}.d`,
    '-c',
    unit.file,
    '-o',
    object,
  ];
  await execa(unit.program, args, { cwd });
  const paths = readBytes(`${object}.d`)
    .toString()
    .split(/[\s\\]+/)
    .slice(1)
    .filter(Boolean);
  const { stdout } = await execa('nm', ['--portability', '--extern-only', object]);
  const symbols = (kinds: RegExp): string[] =>
    stdout
      .split('\n')
      .flatMap((line) => (kinds.test(line.split(' ')[1]!) ? line.split(' ')[0]! : []));
  return {
    ...unit,
    headers: paths
      .map((path) => relative(cwd, resolve(cwd, path)))
      .filter((one) => !one.startsWith('..')),
    defined: symbols(/^[TDBRC]$/),
    needed: symbols(/^U$/),
  };
}

async function witness(folder: string, units: Unit[]): Promise<Graph> {
  const inTurn = pLimit(availableParallelism());
  const compiled = await Promise.all(
    units.map((unit, at) => inTurn(() => compile(folder, unit, `${folder}.${at}.o`))),
  );
  const graph = await printedBy<Graph>(folder, 'graph', '.');
  const outgoing = groupBy(graph.edges, ({ source }) => source);
  const targetsOf = (file: string, isInclude: boolean): string[] =>
    (outgoing.get(file) ?? []).flatMap((edge) =>
      (edge.relation === 'includes') === isInclude ? edge.target : [],
    );
  const reachedFrom = (file: string): string[] => [
    ...closure([file], (one) => targetsOf(one, true)),
  ];
  const files = new Set(units.map(({ file }) => file));
  const pairsOf = (source: string, targets: string[]): string[] =>
    targets.filter((one) => one !== source).map((target) => `${source} ${target}`);
  console.log(`  ${basename(folder)}, ${units.length} units`);
  const included = new Set(compiled.flatMap(({ headers }) => headers));
  printAgreement(
    'a unit and a header',
    {
      oracle: new Set([...files].flatMap((file) => pairsOf(file, reachedFrom(file)))),
      witness: new Set(compiled.flatMap(({ file, headers }) => pairsOf(file, headers))),
    },
    (pair, side) =>
      side === 'oracle' && included.has(pair.split(' ')[1]!)
        ? 'a header on the way includes it in another unit'
        : undefined,
  );

  const definers = groupBy(
    compiled.flatMap((unit) => unit.defined.map((symbol) => ({ symbol, unit }))),
    ({ symbol }) => symbol,
  );
  // A test may include a whole source, and then defines its symbols too.
  const onlyDefiner = (symbol: string): string[] => {
    const all = definers.get(symbol)?.map(({ unit }) => unit) ?? [];
    return all
      .map(({ file }) => file)
      .filter((file) => all.every((one) => one.headers.includes(file)));
  };
  const hiding = spotHiding(graph.blindSpots ?? []);
  const linksOf = (file: string): string[] =>
    targetsOf(file, false).filter((one) => files.has(one));
  printAgreement(
    'a unit and one that it needs',
    {
      oracle: new Set([...files].flatMap((file) => pairsOf(file, linksOf(file)))),
      witness: new Set(
        compiled.flatMap(({ file, needed }) => pairsOf(file, needed.flatMap(onlyDefiner))),
      ),
    },
    (pair, side) => {
      const [source, target] = pair.split(' ') as [string, string];
      const [ours, theirs] = [reachedFrom(source), reachedFrom(target)];
      if (side === 'oracle') {
        if (ours.includes(target) || theirs.includes(source)) return 'one includes the other';
        const hasTable = compiled.some(
          (one) => one.file === target && one.defined.some((symbol) => /^_ZN.*D0Ev$/.test(symbol)),
        );
        return hasTable ? 'the call is virtual, and needs no symbol' : undefined;
      }
      if (ours.some((header) => linksOf(header).includes(target)))
        return 'the edge starts at a file that the unit includes';
      const needed = compiled.flatMap((one) => (one.file === source ? one.needed : []));
      const symbols = needed.filter((symbol) => onlyDefiner(symbol).includes(target));
      if (symbols.every((symbol) => /^_ZT[VI]|[CD][012]Ev$/.test(symbol)))
        return 'the compiler has added the call of a constructor or a destructor';
      if (ours.some((file) => targetsOf(file, false).some((one) => theirs.includes(one))))
        return 'the edge leads to a header that has the body, which the other unit includes';
      return hiding({ source, target }) && 'it is a blind spot';
    },
  );
  printUnknown(await printedBy<References>(folder, 'references', '.'));
  return graph;
}

async function bench(
  settings: Settings,
  language: string,
  projects: [ProjectName, string[]][],
): Promise<void> {
  for (const [index, [name, options]] of projects.entries()) {
    const { folder, units } = await configure(settings, name, language, options);
    const { files } = await witness(folder, units);
    if (index < projects.length - 1) continue;
    const lines = units.map((one) => toLine([...one.options, one.file]));
    writeSafely(`${folder}.units`, lines.join('\n'));
    const each = ['-a', `${folder}.units`, '-L1', `-P${availableParallelism()}`];
    const command = ['xargs', ...each, 'clang', '-fsyntax-only', '-w'];
    const floor = { name: 'clang -fsyntax-only', command, cwd: folder };
    await timeAgainstCompiler(settings, { folder, title: basename(name), files, floor });
  }
}

export const benchC = (settings: Settings): Promise<void> =>
  bench(settings, 'c', [
    ['DaveGamble/cJSON', ['-DENABLE_CJSON_UTILS=ON']],
    ['libuv/libuv', ['-DBUILD_TESTING=ON']],
  ]);

export const benchCpp = (settings: Settings): Promise<void> =>
  bench(settings, 'cpp', [
    [
      'google/leveldb',
      ['-DLEVELDB_BUILD_TESTS=OFF', '-DLEVELDB_BUILD_BENCHMARKS=OFF', '-DCMAKE_CXX_STANDARD=17'],
    ],
    ['fmtlib/fmt', []],
  ]);
