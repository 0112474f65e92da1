import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../../libs/files/index.js';
import { ALWAYS_SKIPPED } from '../../libs/language/registry/index.js';
import { count } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from './measure.js';
import { CLI, installNodePeers, ZOD_SOURCES } from './peers.js';

export async function benchTypeScript({ scratch, runs }: Settings): Promise<void> {
  const peers = await installNodePeers();
  const [cwd, cache] = [join(scratch, 'zod'), join(scratch, 'cache')];
  cpSync(ZOD_SOURCES, cwd, { recursive: true });
  const { files } = listFolder(cwd, ALWAYS_SKIPPED);
  console.log(`  zod's src, ${count(files.length, 'file')}`);
  const options = { cwd, env: { FIXTURE_ORACLE_CACHE_DIR: cache } };
  const peer = (name: string, ...args: string[]): Contender => ({
    command: [join(peers, name), ...args, '.'],
    options,
  });
  const graph = { command: [...CLI, 'graph', '.'], options };
  const sources = files.filter((file) => file.endsWith('.ts'));
  let edits = 0;
  const edit = (): void =>
    appendFileSync(
      join(cwd, sources[(edits += 97) % sources.length]!),
      `\nimport 'node:os';\nexport const edit${edits} = 1;\n`,
    );
  const times = await race(
    {
      // It leaves the compiler's compiled code for the next two, and the parse cache for the last.
      'first run': { ...graph, prepare: () => rmSync(cache, { recursive: true, force: true }) },
      cold: { command: [...graph.command, '--no-cache'], options },
      'after one edit': { ...graph, prepare: edit },
      madge: peer('madge', '--json', '--extensions', 'ts'),
      'dependency-cruiser': peer(
        'depcruise',
        '--no-config',
        '--ts-pre-compilation-deps',
        '-T',
        'json',
      ),
    },
    runs,
  );
  printSeconds(times);
  const faster = Math.min(times.madge, times['dependency-cruiser']);
  printFigure('first run / the faster one', times['first run'] / faster);
  printFigure('cold / the faster one', times.cold / faster, 0.5);
  printFigure('after one edit / cold', times['after one edit'] / times.cold, 0.3);
}
