import type { KnownPreset } from '../../language/index.js';
import { setUpCruiser, setUpMadge } from './preset-runs.js';

/** A server looks for this name alone. */
const SERVER_FILES = { 'tsconfig.json': '{"extends": "./{tsconfig}"}' };

const SERVER_CONVENTIONS = ['constructors', 'callables', 'keys'];

/** It would download the types of the packages that it sees imported. */
const OFFLINE = { disableAutomaticTypeAcquisition: true };

/** Each gets the fixture's tsconfig, and no ignore list of its own. */
export const PRESETS: Readonly<Record<string, KnownPreset>> = {
  madge: {
    command: [
      'madge',
      '--json',
      '--extensions',
      'ts,tsx,mts,cts,js,jsx,mjs,cjs',
      '--ts-config',
      '{tsconfig}',
      '--basedir',
      '{fixtureRoot}',
      '.',
    ],
    version: ['madge', '--version'],
    format: 'map',
    setUp: setUpMadge,
    hiddenVariables: /^madge_/i,
  },
  'dependency-cruiser': {
    command: [
      'depcruise',
      '--no-config',
      '--ts-config',
      '{tsconfig}',
      '--output-type',
      'json',
      '.',
    ],
    version: ['depcruise', '--version'],
    format: 'depcruise',
    setUp: setUpCruiser,
    need: {
      files: /\.(tsx?|[cm]ts)$/,
      command: ['depcruise', '--info'],
      line: /\S+ typescript .*/,
      lacking: /^[x✖] /,
      problem:
        'cannot read TypeScript files, since it finds no "typescript" package of a version that it supports. Install one beside it.',
    },
  },
  'typescript-language-server': {
    command: ['typescript-language-server', '--stdio'],
    version: ['typescript-language-server', '--version'],
    format: 'lsp',
    files: SERVER_FILES,
    tolerate: SERVER_CONVENTIONS,
    // While a project loads, the syntax server would answer from one file alone.
    initializationOptions: {
      disableAutomaticTypingAcquisition: true,
      tsserver: { useSyntaxServer: 'never' },
    },
  },
  tsgo: {
    command: ['tsgo', '--lsp', '--stdio'],
    version: ['tsgo', '--version'],
    format: 'lsp',
    files: SERVER_FILES,
    tolerate: SERVER_CONVENTIONS,
    settings: { typescript: OFFLINE, 'js/ts': OFFLINE },
  },
  'scip-typescript': {
    command: [
      'scip-typescript',
      'index',
      '--no-progress-bar',
      '--output',
      '{outFile}',
      '{tsconfig}',
    ],
    version: ['scip-typescript', '--version'],
    format: 'scip',
    facts: ['references'],
    tolerate: ['keys', 'overloads', 'rebindings'],
  },
};
