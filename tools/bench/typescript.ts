import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { isFolder, listFolder } from '../../libs/fixture/index.js';
import { count } from '../../libs/graph/index.js';
import { PACKAGE_ROOT } from '../../libs/runner/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from './measure.js';
import { CLI } from './peers.js';

const PEERS = join(PACKAGE_ROOT, 'tests/peers');

export async function benchTypeScript({ scratch, runs }: Settings): Promise<void> {
  if (!isFolder(join(PEERS, 'node_modules')))
    await execa('npm', ['ci', '--ignore-scripts'], { cwd: PEERS });
  cpSync(join(PACKAGE_ROOT, 'node_modules/zod/src'), scratch, { recursive: true });
  console.log(`  zod's src, ${count(listFolder(scratch, Infinity).files.length, 'file')}`);
  const options = { cwd: scratch };
  const peer = (name: string, ...args: string[]): Contender => ({
    command: [join(PEERS, 'node_modules/.bin', name), ...args, '.'],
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
