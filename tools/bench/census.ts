import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { count } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, type Settings } from './measure.js';
import { CLI, copyPythonTree, realPython } from './peers.js';
import { describeTree, FLOOR, multiply } from './python.js';

export async function benchCensus(settings: Settings): Promise<void> {
  const python = await realPython(settings);
  const given = await copyPythonTree(settings);
  const tree = multiply(given, Math.ceil(3000 / describeTree(given).files.length));
  console.log(`  ${count(describeTree(tree).files.length, 'file')}`);
  const options = { env: { FIXTURE_ORACLE_CACHE_DIR: join(settings.scratch, 'cache') } };
  const command = (name: string): string[] => [...CLI, name, tree, '--python', python];
  const afterGraph = (): void => {
    rmSync(options.env.FIXTURE_ORACLE_CACHE_DIR, { recursive: true, force: true });
    execaSync(CLI[0]!, command('graph').slice(1), { ...options, stdio: 'ignore' });
  };
  const times = await race(
    {
      floor: { command: [python, '-I', '-S', FLOOR, tree] },
      census: { command: [...command('census'), '--no-cache'] },
      'census after graph': { command: command('census'), options, prepare: afterGraph },
    },
    settings.runs,
  );
  printSeconds(times);
  printFigure('census / floor', times.census / times.floor, 2);
  printFigure('census after graph / floor', times['census after graph'] / times.floor);
}
