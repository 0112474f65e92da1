import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addGuardCommands, addTeamCommands } from './declarations/code-base.js';
import { addOracleCommands, addViewCommands } from './declarations/graphs.js';
import { addScenarioCommands, addScoreCommands } from './declarations/tools.js';
import { addCommand, addCommonOptions, addSelectOptions, run } from './options.js';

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
  addGuardCommands(program);
  addTeamCommands(program);
  addViewCommands(program);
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
