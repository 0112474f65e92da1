// Ruby against a real load of each library, and its speed against Prism's parse.
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_ROOT, readTextFile } from '../../libs/files/index.js';
import { groupBy, type Graph, type Position, type References } from '../../libs/model/index.js';
import { filesUnder, timeAgainstCompiler } from './helped.js';
import type { Settings } from './measure.js';
import { copyAsFixture, fetchProject, printedBy, type ProjectName } from './real-projects.js';
import { printAgreement, printUnknown } from './witness.js';

const PROJECTS: ProjectName[] = ['rack/rack', 'rubygems/rubygems'];

const PARSE = 'Dir["**/*.{rb,rake,ru}"].each { |file| Prism.parse_file(file) }';

/** The words of each line of the witness, by the first of them. */
type Facts = Map<string, string[][]>;

function compareLoads(folder: string, facts: Facts, { edges }: Graph): void {
  const loaded = new Set(facts.get('file')!.map(([, file]) => file));
  const oracle = new Map(
    edges
      .filter(({ source, relation }) => loaded.has(source) && relation === 'requires')
      .map(({ source, target, sites }) => [`${source} ${target}`, { source, sites }]),
  );
  const witness = new Set(
    facts.get('load')!.flatMap(([, from, to]) => (loaded.has(from) ? `${from} ${to}` : [])),
  );
  printAgreement(
    'a file and one that it requires',
    { oracle: new Set(oracle.keys()), witness },
    (key) => {
      const { source, sites } = oracle.get(key) ?? {};
      const lines = source && readTextFile(join(folder, source))!.split('\n');
      const isGuarded = sites?.every(
        ({ line, provenance }) =>
          provenance !== 'module-import' || /^\s|\b(if|unless)\b/.test(lines![line - 1]!),
      );
      return isGuarded ? 'it is in a method or a branch that did not run' : undefined;
    },
  );
}

function compareConstants(facts: Facts, all: References): void {
  const placeOf = ({ file, line, column }: Position): string => `${file}:${line}:${column}`;
  const lineOf = new Map(all.definitions.map(({ id, file, line }) => [id, `${file}:${line}`]));
  const answers = new Map([
    ...all.references.map(
      (one) => [placeOf(one), one.targets.map((id) => lineOf.get(id)!)] as const,
    ),
    ...all.external.map((one) => [placeOf(one), ['outside']] as [string, string[]]),
  ]);
  const reasons = new Map(all.unknown.map((one) => [placeOf(one), one.reason]));
  const [oracle, witness] = [new Set<string>(), new Set<string>()];
  for (const [, place, target] of facts.get('constant') as [string, string, string][]) {
    witness.add(`${place} ${target}`);
    const given = answers.get(place);
    if (given) oracle.add(`${place} ${given.includes(target) ? target : given[0]}`);
  }
  printAgreement('a constant and its definition', { oracle, witness }, (key) => {
    const reason = reasons.get(key.split(' ')[0]!);
    return reason && `the oracle says unknown (${reason})`;
  });
}

export async function benchRuby(settings: Settings): Promise<void> {
  for (const [index, project] of PROJECTS.entries()) {
    const name = basename(project);
    const config = { language: 'ruby', allowUnread: true };
    const folder = copyAsFixture(await fetchProject(project), join(settings.scratch, name), config);
    const witness = join(PACKAGE_ROOT, 'tools/bench/witnesses/loaded.rb');
    const { stdout } = await execa('ruby', ['--disable-gems', '-W0', '-Ilib', witness, name], {
      cwd: folder,
    });
    const rows = stdout.split('\n').map((line) => line.split(' '));
    const facts = groupBy(rows, ([kind]) => kind!);
    const references = await printedBy<References>(folder, 'references', '.');
    console.log(`  ${name}`);
    compareLoads(folder, facts, await printedBy<Graph>(folder, 'graph', '.'));
    compareConstants(facts, references);
    printUnknown(references);
    if (index < PROJECTS.length - 1) continue;
    await timeAgainstCompiler(settings, {
      folder,
      title: name,
      files: filesUnder(folder, /\.(rb|rake|ru)$/),
      floor: {
        name: 'Prism',
        command: ['ruby', '--disable-gems', '-rprism', '-e', PARSE],
        cwd: folder,
      },
      target: 3,
      buildsHelper: false,
    });
  }
}
