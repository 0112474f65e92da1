// Compares observed calls with the call graphs that the authors of PyCG wrote for its programs.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, writeSafely } from '../../../libs/files/index.js';
import { count, groupBy, type Definition } from '../../../libs/model/index.js';
import type { Oracle } from '../../../libs/oracle/index.js';
import { EXITS_WELL, watchAll, type Watched } from './watch-all.js';

export const SNIPPETS = 'micro-benchmark/snippets';

type Pair = [caller: string, callee: string];

const dotted = (file: string, name: string | null): string =>
  [file.replace(/(\/?__init__)?\.py$/, '').replaceAll('/', '.'), name].filter(Boolean).join('.');

const nameOf = ({ file, name }: Definition): string => dotted(file, name);

/** Their graphs have no classes: the call of one is an edge to its `__init__`, if it has any. */
function observedPairs({ calls }: Watched, defined: ReadonlySet<string>): Pair[] {
  return calls.flatMap(({ file, use, reached }) =>
    reached.flatMap((target): Pair[] => {
      const callee = nameOf(target) + (target.kind === 'class' ? '.__init__' : '');
      return defined.has(callee) ? [[dotted(file, use.container), callee]] : [];
    }),
  );
}

function whyMissing([caller, callee]: Pair, defined: ReadonlySet<string>): string {
  if (/<lambda/.test(caller + callee)) return 'only theirs: from or to a lambda';
  return defined.has(callee) ? 'only theirs: other' : 'only theirs: to outside the program';
}

export async function benchPyCG(oracle: Oracle, checkout: string, scratch: string): Promise<void> {
  const snippets = join(checkout, SNIPPETS);
  const programs = readdirSync(snippets, { recursive: true, encoding: 'utf8' })
    .filter((folder) => /^[^/]+\/[^/]+$/.test(folder))
    .filter((folder) => isFile(join(snippets, folder, 'callgraph.json')))
    .sort();
  const findings: [kind: string, text: string][] = [];
  for (const program of programs) {
    const root = join(scratch, 'programs', program);
    cpSync(join(snippets, program), root, { recursive: true });
    // They were written to be analysed, and some raise. Their calls until then still count.
    writeSafely(join(root, EXITS_WELL.file), EXITS_WELL.text);
    const watched = await watchAll(oracle, root, { entry: 'main.py', claims: EXITS_WELL.file });
    if (watched.failure) {
      findings.push(['programs that raise', `${program}: ${watched.failure.split('\n').at(-1)}`]);
      writeSafely(join(root, EXITS_WELL.file), 'def claim_nothing(snapshot): pass\n');
      Object.assign(
        watched,
        await watchAll(oracle, root, { entry: 'main.py', claims: EXITS_WELL.file }),
      );
    }
    const defined = new Set(watched.index.files.flatMap((one) => one.definitions.map(nameOf)));
    const graph = JSON.parse(readFileSync(join(root, 'callgraph.json'), 'utf8')) as Record<
      string,
      string[]
    >;
    const theirs = Object.entries(graph).flatMap(([caller, all]) =>
      all.map((callee): Pair => [caller, callee]),
    );
    const describe = (pair: Pair): string => `${program}: ${pair.join(' → ')}`;
    const ours = new Set(observedPairs(watched, defined).map(describe));
    for (const [text, [pair]] of groupBy(theirs, describe))
      findings.push([ours.delete(text) ? 'in both' : whyMissing(pair!, defined), text]);
    for (const text of ours) findings.push(['only observed', text]);
  }
  console.log(`  PyCG's micro-benchmark: ${count(programs.length, 'program')}`);
  for (const [kind, all] of groupBy(findings, ([one]) => one)) {
    console.log(`  ${kind.padEnd(44)}${String(all.length).padStart(8)}`);
    if (kind !== 'in both') for (const [, text] of all) console.log(`    ${text}`);
  }
}
