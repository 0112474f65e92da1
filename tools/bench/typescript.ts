import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../../libs/files/index.js';
import { ALWAYS_SKIPPED } from '../../libs/language/registry/index.js';
import { count } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from './measure.js';
import { CLI, installNodePeers, ZOD_SOURCES } from './peers.js';

export async function benchTypeScript({ scratch, runs }: Settings): Promise<void> {
  const peers = await installNodePeers();
  cpSync(ZOD_SOURCES, scratch, { recursive: true });
  console.log(`  zod's src, ${count(listFolder(scratch, ALWAYS_SKIPPED).files.length, 'file')}`);
  const options = { cwd: scratch };
  const peer = (name: string, ...args: string[]): Contender => ({
    command: [join(peers, name), ...args, '.'],
    options,
  });
  const times = await race(
    {
      oracle: { command: [...CLI, 'graph', '.', '--no-cache'], options },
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
  printFigure(
    'oracle / the faster one',
    times.oracle / Math.min(times.madge, times['dependency-cruiser']),
    0.5,
  );
}
