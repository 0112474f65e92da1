import { join } from 'node:path';
import { execa } from 'execa';
import { count } from '../../../libs/model/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from '../measure.js';
import { CLI } from '../peers.js';
import * as inputs from './inputs.js';

type Row = [name: string, input: (size: number) => inputs.Files, size: number, commands: string[]];

const OF_TYPESCRIPT = ['graph', 'references'];

const ROWS: Row[] = [
  ['One tangle of Python files', inputs.tangle, 2000, ['guard', 'cycles']],
  ['One tangle with only long cycles', inputs.ring, 2000, ['guard', 'cycles']],
  ['A transitive rule, and a long chain', inputs.longWayRound, 2000, ['guard']],
  ['A barrel, and importers of an unused type', inputs.barrel, 500, OF_TYPESCRIPT],
  ['The same, where the barrel lacks the type', inputs.barrelThatLacks, 500, OF_TYPESCRIPT],
  ['Calls of require() in one file', inputs.requires, 5000, OF_TYPESCRIPT],
  ['A row of project references', inputs.projects, 50, OF_TYPESCRIPT],
  ['The packages of a workspace', inputs.packages, 200, ['graph']],
  ['A chain of re-exports', inputs.reExports, 500, OF_TYPESCRIPT],
  ['A chain of imports that are exported', inputs.importsPassedOn, 500, OF_TYPESCRIPT],
];

/** A run that fails early would pass for a quick one, so each is first tried for its exit code. */
async function contender(name: string, cwd: string, { python }: Settings): Promise<Contender> {
  const command = [...CLI, name, '.', '--no-cache', ...(python ? ['--python', python] : [])];
  const options = { cwd, reject: false };
  const { exitCode, stderr } = await execa(command[0]!, command.slice(1), {
    ...options,
    stdout: 'ignore',
  });
  if (exitCode !== (name === 'guard' ? 1 : 0) || stderr)
    throw new Error(`${name} in ${cwd} exits ${exitCode}:\n${stderr}`);
  return { command, options };
}

export async function benchGrowth(settings: Settings): Promise<void> {
  for (const [index, [title, input, size, commands]] of ROWS.entries()) {
    console.log(`  ${title}, N = ${count(size, '', '').trim()}`);
    const [small, big] = [size, 10 * size].map((amount) =>
      inputs.writeInput(join(settings.scratch, `${index}-${amount}`), input(amount)),
    );
    for (const name of commands) {
      const [once, tenfold] = [`  ${name}, N`, `  ${name}, 10 N`];
      const times = await race(
        {
          [once]: await contender(name, small!, settings),
          [tenfold]: await contender(name, big!, settings),
        },
        settings.runs,
      );
      printSeconds(times);
      printFigure(`  ${name}, 10 N / N`, times[tenfold]! / times[once]!, 12);
    }
  }
}
