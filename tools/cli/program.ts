import { Command, Option } from 'commander';
import { GRAPH_FORMATS } from '../../libs/graph/index.js';
import manifest from '../../package.json' with { type: 'json' };
import {
  addCommand,
  addCommonOptions,
  addSelectOptions,
  addStrictOptions,
  collect,
  positive,
  whole,
} from './options.js';

type Handler = (...args: never[]) => Promise<void> | void;

/** Loads a command's code when it runs, and gives it its arguments and then all options. */
function run(load: () => Promise<Handler>): (this: Command) => Promise<void> {
  return async function () {
    const handler = (await load()) as (...args: unknown[]) => Promise<void>;
    await handler(...(this.processedArgs as unknown[]), this.optsWithGlobals());
  };
}

function addOracleCommands(program: Command): void {
  addCommand(program, 'graph <dir>', "Print a folder's graph.", 'graph src --format map')
    .addOption(
      new Option('--format <format>', 'json is the text of graph.json')
        .choices(Object.keys(GRAPH_FORMATS))
        .default('json'),
    )
    .option('--lang <language>', 'the language, ahead of the config and of detection')
    .action(run(async () => (await import('./commands/graph.js')).graph));

  addCommand(program, 'init <folders...>', 'Make each folder a fixture.', 'init fixtures/python/*')
    .option('--lang <language>', 'the language, if it cannot be detected')
    .option('--dry-run', 'show what would be written')
    .option('--keep-manual', 'make overrides of expected edges that the oracle cannot derive')
    .action(run(async () => (await import('./commands/init.js')).init));

  addSelectOptions(
    addCommand(
      program,
      'fetch [dirs...]',
      'Get the pinned sources. Nothing else reaches the network.',
      'fetch fixtures',
    ),
  )
    .option('--force', 'replace a checkout that was edited')
    .action(run(async () => (await import('./commands/fetch.js')).fetch));

  const targets = [
    ['generate', 'Derive the edges and merge the overrides, into .oracle/.', 'generate fixtures'],
    ['check', 'Fail if expected.json differs from the oracle, and show how.', 'check --strict'],
    ['update', 'Write expected.json and a diff for review.', 'update --fixture python-basics'],
  ] as const;
  for (const [name, description, example] of targets) {
    const command = addCommand(program, `${name} [dirs...]`, description, example);
    addStrictOptions(addSelectOptions(command)).action(
      run(async () => (await import('./commands/targets.js'))[name]),
    );
  }
}

function addScoreCommands(program: Command): void {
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
        .choices(['table', 'json', 'markdown', 'junit'])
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
    .action(run(async () => (await import('./commands/score.js')).score));

  addCommand(
    program,
    'shrink <dir>',
    "Reduce a tool's fault in a corpus to a small fixture.",
    'shrink corpus --tool ruff --source a.py --target b.py --out fixtures/logger',
  )
    .option('--tool <name>', 'the tool that has the fault')
    .option('--source <file>', "the edge's source")
    .option('--target <file>', "the edge's target")
    .option('--crash <text>', 'shrink a failure that prints this text')
    .option('--hang', 'shrink a time-out')
    .option('--all', "shrink the corpus's findings, into one folder each")
    .option('--resume', 'go on with <dir>, a result that is not minimal')
    .requiredOption('--out <dir>', 'a new folder for the fixture')
    .option('--limit <number>', 'the most findings for --all', whole, 10)
    .option('--line <number>', 'the original site, for the note', whole)
    .option('--baseline', 'record the finding as known')
    .option('--max-runs <number>', 'stop after this many runs of the tool', whole)
    .option('--max-seconds <number>', 'stop after this long', positive)
    .option('--timeout <seconds>', "for one run, in place of the tool's own", positive)
    .option('--jobs <number>', 'candidates to try at once (default: one for each core)', whole)
    .action(run(async () => (await import('./commands/shrink.js')).shrink));

  addCommand(
    program,
    'reproduce <dir>',
    'Rerun a shrunk finding. Exits 1 while the fault is there.',
    'reproduce fixtures/logger',
  ).action(run(async () => (await import('./commands/shrink.js')).reproduce));
}

function addScenarioCommands(program: Command): void {
  const add = (name: 'observe' | 'crystallize' | 'replay' | 'thaw', description: string): Command =>
    addCommand(program, `${name} <dir>`, description, `${name} fixtures/python/plugins`)
      .option('--scenario <name>', 'only this scenario')
      .action(run(async () => (await import('./commands/crystallize.js'))[name]));
  add(
    'observe',
    "Run each scenario's entry under an import tracer. This runs fixture code.",
  ).option('--runs <number>', 'how many times (default: 3)', whole);
  add('crystallize', 'Freeze the path that the runs agree on.')
    .option('--packs <folder>', 'evidence packs that another program wrote')
    .option('--min-runs <number>', 'how many runs must agree (default: 3)', whole);
  add('replay', 'Perform the frozen path and call the claims. This runs fixture code.');
  add('thaw', 'Undo crystallize.');
}

export function createProgram(): Command {
  const program = addCommonOptions(new Command('fixture-oracle'))
    .description('The true dependency graph of a fixture, from the real compiler.')
    .version(manifest.version)
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      'after',
      '\nExit codes: 0 all is well, 1 a finding, 2 bad input, usage or environment.\n\nExample:\n  fixture-oracle check fixtures',
    )
    .exitOverride();
  addOracleCommands(program);
  addScoreCommands(program);
  addScenarioCommands(program);
  addSelectOptions(
    addCommand(
      program,
      'doctor [dirs...]',
      'Show the set-up, and what is wrong with it.',
      'doctor',
    ),
  ).action(run(async () => (await import('./commands/doctor.js')).doctor));
  addSelectOptions(
    addCommand(
      program,
      'fingerprint [dirs...]',
      "Print each fixture's toolchain, for a task runner's hash.",
      'fingerprint fixtures',
    ),
  ).action(run(async () => (await import('./commands/fingerprint.js')).fingerprint));
  return program;
}
