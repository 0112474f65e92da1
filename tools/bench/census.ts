import { count } from '../../libs/model/index.js';
import { printFigure, printSeconds, race, type Settings } from './measure.js';
import { CLI, copyPythonTree, realPython } from './peers.js';
import { describeTree, FLOOR, multiply } from './python.js';

export async function benchCensus(settings: Settings): Promise<void> {
  const python = await realPython(settings);
  const given = await copyPythonTree(settings);
  const tree = multiply(given, Math.ceil(3000 / describeTree(given).files.length));
  console.log(`  ${count(describeTree(tree).files.length, 'file')}`);
  const times = await race(
    {
      floor: { command: [python, '-I', '-S', FLOOR, tree] },
      census: { command: [...CLI, 'census', tree, '--no-cache', '--python', python] },
    },
    settings.runs,
  );
  printSeconds(times);
  printFigure('census / floor', times.census / times.floor, 2);
}
