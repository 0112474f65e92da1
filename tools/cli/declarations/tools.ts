import { Option, type Command } from 'commander';
import {
  addCommand,
  addSelectOptions,
  addStrictOptions,
  allOption,
  collect,
  position,
  positive,
  run,
  whole,
} from '../options.js';

export function addScoreCommands(program: Command): void {
  const score = addCommand(
    program,
    'score [dirs...]',
    'Measure precision and recall for each tool, and run the probes.',
    'score fixtures --tool ruff',
  );
  addStrictOptions(addSelectOptions(score))
    .option('--tool <name>', 'only this tool (repeatable)', collect)
    .addOption(
      new Option('--format <format>')
        .choices(['table', 'json', 'markdown', 'junit', 'sarif'])
        .default('table'),
    )
    .option('--update-baseline', "record today's findings as known")
    .option('--keep-scratch', 'keep each scratch copy, and print the exact command')
    .addOption(
      new Option('--summary', 'total the stored scores, and run no tool').conflicts([
        'updateBaseline',
        'keepScratch',
      ]),
    )
    .option('--against <file>', 'show what changed since this output of --json')
    .addOption(allOption())
    .action(run(async () => (await import('../commands/score.js')).score));

  addCommand(
    program,
    'shrink <dir>',
    "Reduce a tool's fault in a corpus to a small fixture.",
    'shrink corpus --tool ruff --source a.py --target b.py --out fixtures/logger',
  )
    .option('--tool <name>', 'the tool that has the fault')
    .option('--source <file>', "the edge's source")
    .option('--target <file>', "the edge's target")
    .option('--at <position>', 'the name that the tool gets wrong, as FILE:LINE:COLUMN', position)
    .option('--crash <text>', 'shrink a failure that prints this text')
    .option('--hang', 'shrink a time-out')
    .option(
      '--all',
      "shrink the corpus's findings, or one of each group of names, into one folder each",
    )
    .option('--resume', 'go on with <dir>, a result that is not minimal')
    .requiredOption('--out <dir>', 'a new folder for the fixture')
    .option('--limit <number>', 'the most findings for --all', whole, 10)
    .option('--line <number>', 'the original site, for the note', whole)
    .option('--baseline', 'record the finding as known')
    .option('--max-runs <number>', 'stop after this many runs of the tool', whole)
    .option('--max-seconds <number>', 'stop after this long', positive)
    .option('--timeout <seconds>', "for one run, in place of the tool's own", positive)
    .option('--jobs <number>', 'candidates to try at once (default: one for each core)', whole)
    .action(run(async () => (await import('../commands/shrink.js')).shrink));

  addCommand(
    program,
    'reproduce <dir>',
    'Rerun a shrunk finding. Exits 1 while the fault is there.',
    'reproduce fixtures/logger',
  ).action(run(async () => (await import('../commands/shrink.js')).reproduce));
}

export function addScenarioCommands(program: Command): void {
  const add = (name: 'observe' | 'crystallize' | 'replay' | 'thaw', description: string): Command =>
    addCommand(program, `${name} <dir>`, description, `${name} fixtures/python/plugins`)
      .option('--scenario <name>', 'only this scenario')
      .action(run(async () => (await import('../commands/crystallize.js'))[name]));
  add(
    'observe',
    "Run each scenario's entry under a tracer of imports or calls. This runs fixture code.",
  )
    .option('--runs <number>', 'how many times (default: 3)', whole)
    .option('--calls', 'record what each call reaches, in an entry or the pytest suite');
  add('crystallize', 'Freeze the path or the calls that the runs agree on.')
    .option('--packs <folder>', 'evidence packs that another program wrote')
    .option('--min-runs <number>', 'how many runs must agree (default: 3)', whole);
  add('replay', 'Perform the frozen path and call the claims. This runs fixture code.');
  add('thaw', 'Undo crystallize.');
}
