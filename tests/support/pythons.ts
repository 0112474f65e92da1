import { resolve } from 'node:path';
import { execa } from 'execa';
import { cliJson } from './commands.js';
import { makeFolder } from './folders.js';

export const OLDEST = '3.9';
export const NEWEST = '3.15';

/** The real program of a Python version. A test that needs one fails without it. */
export async function findPython(version: string) {
  const folder = makeFolder();
  const [{ compiler, problems }] = (await cliJson(folder, ['doctor', '--python', version])).results;
  if (!compiler) throw new Error(`The system tests need Python ${version}. ${problems[0]}`);
  const script = 'import os, sys; print(os.path.realpath(sys.executable))';
  return (await execa(resolve(folder, compiler.path), ['-c', script])).stdout;
}

export const makeVenv = (python: string, folder: string) =>
  execa(python, ['-m', 'venv', '--without-pip', '--clear', folder]);
