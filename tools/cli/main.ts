#!/usr/bin/env node

import { CommanderError } from 'commander';
import { codeOf, failedSarif, messageOf } from '../../libs/model/index.js';
import { createProgram } from './program.js';
import { EXIT, exitOnceFlushed, printError, printJson } from './terminal.js';

process.stdout.on('error', (error) => {
  // A reader such as `head` has seen enough. The exit code still tells the outcome.
  if (codeOf(error) === 'EPIPE') return;
  printError(error);
  process.exit(EXIT.error);
});

// Node would exit with 1, which means a finding.
process.on('uncaughtException', (error) => {
  printError(error);
  process.exit(EXIT.error);
});

/** Read from the words themselves, since a usage error leaves no options. */
const wantsSarif = (words: readonly string[]): boolean =>
  words.some(
    (word, at) => word === '--format=sarif' || (word === '--format' && words[at + 1] === 'sarif'),
  );

// With `await`, a run that is left waiting for nothing does not exit with 0.
await createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return;
    if (!isUsage) printError(error);
    if (wantsSarif(process.argv)) printJson(failedSarif(messageOf(error)));
    else if (process.argv.includes('--json')) printJson({ error: (error as Error).message });
    process.exitCode = EXIT.error;
  });

exitOnceFlushed();
