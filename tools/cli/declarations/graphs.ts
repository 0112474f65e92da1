import { Option, type Command } from 'commander';
import { GRAPH_FORMATS, REFERENCE_FORMATS } from '../../../libs/model/index.js';
import {
  addCommand,
  addSelectOptions,
  addStrictOptions,
  allOption,
  position,
  run,
  whole,
} from '../options.js';

const languageOption = (): Option =>
  new Option('--lang <language>', 'the language, ahead of the config and of detection');

export function addOracleCommands(program: Command): void {
  addCommand(program, 'graph <dir>', "Print a folder's graph.", 'graph src --format map')
    .addOption(
      new Option('--format <format>', 'json is the text of graph.json')
        .choices(Object.keys(GRAPH_FORMATS))
        .default('json'),
    )
    .addOption(languageOption())
    .addOption(allOption())
    .option('--focus <file>', 'only this file or module, and its neighbours')
    .option('--depth <number>', 'how far --focus reaches', whole, 1)
    .option('--fold [levels]', 'folders in place of files, to this many levels', whole)
    .action(run(async () => (await import('../commands/graph.js')).graph));

  addCommand(
    program,
    'references <dir>',
    'Print which definition each name means.',
    'references src --at main.py:3:5',
  )
    .addOption(
      new Option('--format <format>', 'json is the text of references.json')
        .choices(Object.keys(REFERENCE_FORMATS))
        .default('json'),
    )
    .addOption(languageOption())
    .addOption(allOption())
    .option('--at <file:line:column>', 'explain this one name', position)
    .action(run(async () => (await import('../commands/references.js')).references));

  addCommand(program, 'init <folders...>', 'Make each folder a fixture.', 'init fixtures/python/*')
    .option('--lang <language>', 'the language, instead of the one with the most files')
    .option('--dry-run', 'show what would be written')
    .option('--keep-manual', 'make overrides of expected edges that the oracle cannot derive')
    .addOption(allOption())
    .action(run(async () => (await import('../commands/init.js')).init));

  addSelectOptions(
    addCommand(
      program,
      'fetch [dirs...]',
      'Get the pinned sources. Nothing else reaches the network.',
      'fetch fixtures',
    ),
  )
    .option('--force', 'replace a checkout that was edited')
    .action(run(async () => (await import('../commands/fetch.js')).fetch));

  const targets = [
    ['generate', 'Derive the edges and merge the overrides, into .oracle/.', 'generate fixtures'],
    ['check', 'Fail if expected.json differs from the oracle, and show how.', 'check --strict'],
    ['update', 'Write expected.json and a diff for review.', 'update --fixture python-basics'],
  ] as const;
  for (const [name, description, example] of targets) {
    const command = addCommand(program, `${name} [dirs...]`, description, example);
    if (name === 'check')
      command.addOption(
        new Option('--format <format>').choices(['text', 'json', 'sarif']).default('text'),
      );
    addStrictOptions(addSelectOptions(command))
      .addOption(allOption())
      .action(run(async () => (await import('../commands/targets.js'))[name]));
  }
}

export function addViewCommands(program: Command): void {
  addCommand(
    program,
    'why <dir> <from> <to>',
    'Print the shortest chain of imports. Exits 1 if there is none.',
    'why src app.cli app/db.py',
  )
    .addOption(languageOption())
    .addOption(allOption())
    .action(run(async () => (await import('../commands/graph.js')).why));

  addCommand(
    program,
    'cycles <dir> [through]',
    'Print the import cycles, or those through one file.',
    'cycles src',
  )
    .addOption(languageOption())
    .addOption(allOption())
    .option('--limit <number>', 'the most to print as text', whole, 50)
    .action(run(async () => (await import('../commands/graph.js')).cycles));

  addSelectOptions(
    addCommand(
      program,
      'report [dirs...]',
      'Write one HTML page with the graphs, the drift and the scores.',
      'report fixtures --out report.html',
    ),
  )
    .requiredOption('--out <file>', 'the page')
    .option('--stored', 'show the stored scores, and run no tool')
    .action(run(async () => (await import('../commands/report.js')).report));
}
