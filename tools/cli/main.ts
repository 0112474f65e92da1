#!/usr/bin/env node
import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { codeOf } from '../../libs/graph/index.js';
import { createProgram } from './program.js';
import { EXIT, printError, printJson } from './terminal.js';

// Writes are synchronous, so a handler runs between two of them. Exiting ends the children.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

// A write past a quota then fails like one to a full disk, with a message.
process.on('SIGXFSZ', () => {});

process.stdout.on('error', (error) => {
  // A reader such as `head` has seen enough. The exit code still tells the outcome.
  if (codeOf(error) === 'EPIPE') return;
  printError(error);
  process.exit(EXIT.error);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return;
    if (!isUsage) printError(error);
    if (process.argv.includes('--json')) printJson({ error: (error as Error).message });
    process.exitCode = EXIT.error;
  });
