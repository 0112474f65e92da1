import { Argument, Option, type Command } from 'commander';
import {
  addCommand,
  addSelectOptions,
  addStrictOptions,
  allOption,
  collect,
  run,
  whole,
} from '../options.js';

export function addGuardCommands(program: Command): void {
  const guard = addCommand(
    program,
    'guard [dirs...]',
    'Check the import rules and the writes to process-wide state.',
    'guard . --format sarif',
  );
  addStrictOptions(addSelectOptions(guard))
    .addOption(new Option('--format <format>').choices(['text', 'json', 'sarif']).default('text'))
    .option('--init-allowlist', "adopt today's violations as transitional")
    .option('--shards <number>', 'how many files to spread them over', whole)
    .addOption(new Option('--prune', 'lower counts and drop stale rows').conflicts('initAllowlist'))
    .addOption(
      new Option('--adopt <rule>', 'add a new rule to the allowlist that is there (repeatable)')
        .argParser(collect)
        .conflicts(['initAllowlist', 'prune']),
    )
    .addOption(allOption())
    .action(run(async () => (await import('../commands/guard.js')).guard));

  addCommand(
    program,
    'census <dir>',
    'List every manual write to process-wide state in Python.',
    'census tests --format summary',
  )
    .addOption(new Option('--format <format>').choices(['text', 'tsv', 'summary']).default('text'))
    .addOption(allOption())
    .action(run(async () => (await import('../commands/guard.js')).census));
}

export function addTeamCommands(program: Command): void {
  addCommand(
    program,
    'merge-driver <args...>',
    'Merge oracle files by row, for git.',
    'merge-driver install',
  )
    .usage('install | <base> <ours> <theirs> <path>')
    .action(run(async () => (await import('../commands/team.js')).mergeDriver));

  addCommand(
    program,
    'golden',
    "Pin a command's behaviour, or check it against the record.",
    'golden verify tests/golden',
  )
    .addArgument(new Argument('<mode>').choices(['record', 'verify']))
    .argument('<dir>', 'the suite')
    .option('--case <name>', 'only this case (repeatable)', collect)
    .addOption(allOption())
    .action(run(async () => (await import('../commands/team.js')).golden));
}
