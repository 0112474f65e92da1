// Java against its class files, and its speed against javac's.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { isFile, readBytes, writeSafely } from '../../libs/files/index.js';
import { describePosition, groupBy, type Graph, type References } from '../../libs/model/index.js';
import { filesUnder, timeAgainstCompiler } from './helped.js';
import { printFigure, type Settings } from './measure.js';
import { copyAsFixture, fetchProject, printedBy } from './real-projects.js';

const sourcesIn = (folder: string): string[] => filesUnder(folder, /\.java$/);

/** The pairs of files that plain javac and jdeps give. It also leaves the classes in a jar. */
async function linksInClasses(cwd: string, jar: string, classPath = '.'): Promise<Set<string>> {
  const classes = `${jar}.classes`;
  await execa('javac', ['-g', '-proc:none', '-cp', classPath, '-d', classes, ...sourcesIn(cwd)], {
    cwd,
  });
  await execa('jar', ['cf', jar, '-C', classes, '.']);
  const { stdout } = await execa('jdeps', ['-verbose:class', '-filter:none', classes]);
  const fileOf = (name: string): string => `${name.replace(/\$.*/, '').replaceAll('.', '/')}.java`;
  const pairs = [...stdout.matchAll(/^ +(\S+) +-> +(\S+)/gm)]
    .map(([, from, to]) => [fileOf(from!), fileOf(to!)] as const)
    .filter(([from, to]) => from !== to && isFile(join(cwd, to)));
  return new Set(pairs.map((pair) => pair.join(' ')));
}

/** Why a class file need not name a file that its source names. */
function whyUncompiled(
  { references, definitions }: References,
  pair: string,
  text: string,
): string {
  const [source, target] = pair.split(' ');
  const used = references.filter(
    ({ file, role, targets }) =>
      file === source && role !== 'import' && targets.some((id) => id.startsWith(`${target}#`)),
  );
  const kinds = new Set(
    used.map((one) => definitions.find(({ id }) => id === one.targets[0])!.kind),
  );
  if (kinds.size === 0) return 'imported for a comment alone';
  const lines = text.split('\n');
  if (used.every(({ line }) => /^\s*case /.test(lines[line - 1]!)))
    return 'a constant after "case"';
  return kinds.has('class') ? 'UNEXPLAINED' : 'an inherited member';
}

async function witness(folder: string, compiled: ReadonlySet<string>): Promise<References> {
  const { edges } = await printedBy<Graph>(folder, 'graph', '.');
  const references = await printedBy<References>(folder, 'references', '.');
  const ours = new Set(edges.map(({ source, target }) => `${source} ${target}`));
  const textOf = (pair: string): string => readBytes(join(folder, pair.split(' ')[0]!)).toString();
  const isWritten = (pair: string): boolean => {
    const name = /(\w+)\.java$/.exec(pair)![1]!;
    const code = textOf(pair).replace(/\/\*[^]*?\*\/|\/\/.*/g, '');
    // A file may have an inner class of the same name.
    return (
      code.split(/\W+/).includes(name) && !new RegExp(`(class|interface) ${name}\\b`).test(code)
    );
  };
  const differences = [
    ...[...ours]
      .filter((pair) => !compiled.has(pair))
      .map((pair) => [
        pair,
        `only in the source: ${whyUncompiled(references, pair, textOf(pair))}`,
      ]),
    ...[...compiled]
      .filter((pair) => !ours.has(pair))
      .map((pair) => [
        pair,
        `only in the class: ${isWritten(pair) ? 'UNEXPLAINED' : 'a type that is never written'}`,
      ]),
  ];
  console.log(`    ${[...ours].filter((pair) => compiled.has(pair)).length} edges in both`);
  for (const [reason, pairs] of groupBy(differences, ([, reason]) => reason!)) {
    console.log(`    ${pairs.length} ${reason}`);
    if (!reason.endsWith('UNEXPLAINED')) continue;
    for (const [pair] of pairs) console.log(`      ${pair}`);
    process.exitCode = 1;
  }
  return references;
}

/** An absent library may make a name unknown, and must never change its answer. */
function compareAnswers(without: References, whole: References): void {
  const answersOf = ({ references, external }: References): Map<string, string[]> =>
    new Map([
      ...references.map((one) => [describePosition(one), one.targets] as const),
      ...external.map((one) => [describePosition(one), [] as string[]] as const),
    ]);
  const [partial, full] = [answersOf(without), answersOf(whole)];
  const changed = [...partial].filter(
    ([place, targets]) => targets.join() !== full.get(place)?.join(),
  );
  console.log(
    `    with the jar, ${full.size} names have an answer, and without it ${partial.size}`,
  );
  for (const [place] of changed) console.log(`      ${place}`);
  printFigure('  answers that the absence changes', changed.length, 0);
}

export async function benchJava(settings: Settings): Promise<void> {
  const { scratch: root } = settings;
  const copy = async (name: 'lang' | 'text'): Promise<string> =>
    copyAsFixture(
      join(await fetchProject(`apache/commons-${name}`), 'src/main/java'),
      join(root, name),
      {},
    );
  const [lang, text] = [await copy('lang'), await copy('text')];
  const jar = join(root, 'lang.jar');
  console.log('  Commons Lang');
  await witness(lang, await linksInClasses(lang, jar));
  console.log('  Commons Text, without Commons Lang, which it depends on');
  const without = await witness(text, await linksInClasses(text, join(root, 'text.jar'), jar));
  cpSync(jar, join(text, 'lang.jar'));
  writeSafely(join(text, 'oracle.config.json'), JSON.stringify({ classPath: ['lang.jar'] }));
  compareAnswers(without, await printedBy<References>(text, 'references', '.'));
  const files = sourcesIn(lang);
  const command = ['javac', '-proc:none', '-d', join(root, 'out'), ...files];
  const floor = { name: 'javac', command, cwd: lang };
  await timeAgainstCompiler(settings, { folder: lang, title: 'Commons Lang', files, floor });
}
