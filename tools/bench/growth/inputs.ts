// Inputs that can be made in any size, each of a shape on which a walk could take quadratic time.

import { join } from 'node:path';
import { writeSafely } from '../../../libs/files/index.js';

export type Files = Record<string, string>;

export function writeInput(root: string, input: Files): string {
  for (const [file, text] of Object.entries(input)) writeSafely(join(root, file), text);
  return root;
}

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

const lines = (length: number, make: (index: number) => string): string =>
  `${times(length, make).join('\n')}\n`;

const files = (length: number, make: (index: number) => [string, string]): Files =>
  Object.fromEntries(times(length, make));

const NO_CYCLES = { 'oracle.rules.json': '{ "noCycles": true }' };

/** Python files that all lead to each other. `steps` gives the files that one imports. */
const tangleOf = (size: number, steps: (index: number) => number[]): Files => ({
  ...NO_CYCLES,
  ...files(size, (index) => [
    `m${index}.py`,
    steps(index)
      .map((other) => `import m${other % size}\n`)
      .join(''),
  ]),
});

/** Each file imports the next one, and two that are far away. */
export const tangle = (size: number): Files =>
  tangleOf(size, (index) => [index + 1, index * 7 + 3, index * 31 + 11]);

/** Each file imports the next two, so every cycle has half of all the files or more. */
export const ring = (size: number): Files => tangleOf(size, (index) => [index + 1, index + 2]);

/** Half of the files reach a forbidden one, through a chain of the other half. */
export const longWayRound = (size: number): Files => ({
  'oracle.rules.json': JSON.stringify({
    imports: [{ name: 'far', from: ['low'], forbid: [`m${size / 2}.py`], transitive: true }],
  }),
  ...files(size / 2, (index) => [`low/f${index}.py`, 'import m0\n']),
  ...files(size / 2, (index) => [`m${index}.py`, `import m${index + 1}\n`]),
  [`m${size / 2}.py`]: '',
});

export const barrel = (size: number): Files => ({
  'index.ts': lines(size, (index) => `export * from './parts/p${index}';`),
  ...files(size, (index) => [`parts/p${index}.ts`, `export interface T${index} {}\n`]),
  ...files(size, (index) => [`users/u${index}.ts`, `import { T${index} } from '../index';\n`]),
});

/** The barrel lacks each type, as when that comes from a package, and has others much like it. */
export const barrelThatLacks = (size: number): Files => ({
  ...barrel(size),
  ...files(size, (index) => [`parts/p${index}.ts`, `export interface Type${index} {}\n`]),
  ...files(size, (index) => [`users/u${index}.ts`, `import { Types${index} } from '../index';\n`]),
});

export const requires = (size: number): Files => ({
  'main.js': lines(size, (index) => `const v${index} = require('./parts/p${index % 100}');`),
  ...files(100, (index) => [`parts/p${index}.js`, 'module.exports = {};\n']),
});

/** A root that refers to every project, each of which imports and refers to the one before. */
export const projects = (size: number): Files => ({
  'tsconfig.json': JSON.stringify({
    files: [],
    references: times(size, (index) => ({ path: `./p${index}` })),
  }),
  ...files(size, (index) => [
    `p${index}/tsconfig.json`,
    JSON.stringify({
      compilerOptions: { composite: true, outDir: 'dist' },
      references: index > 0 ? [{ path: `../p${index - 1}` }] : [],
    }),
  ]),
  ...files(size, (index) => [
    `p${index}/index.ts`,
    index > 0
      ? `import { v${index - 1} } from '../p${index - 1}';\nexport const v${index} = v${index - 1};\n`
      : 'export const v0 = 0;\n',
  ]),
});

/** The packages of a workspace, each of which imports the one before, and one that is installed. */
export const packages = (size: number): Files => ({
  'package.json': '{ "workspaces": ["p*"] }',
  ...files(size, (index) => [
    `p${index}/package.json`,
    JSON.stringify({ name: `p${index}`, dependencies: { react: '19' } }),
  ]),
  ...files(size, (index) => [
    `p${index}/index.ts`,
    `import 'react';\nimport 'p${Math.max(index - 1, 0)}';\n`,
  ]),
});

const chainOf = (size: number, link: (before: string) => string): Files => ({
  'm0.ts': 'export const a = 1;\n',
  ...files(size, (index) => [`m${index + 1}.ts`, link(`./m${index}`)]),
  'main.ts': `import { a } from './m${size}';\nexport const b = a;\n`,
});

export const reExports = (size: number): Files =>
  chainOf(size, (before) => `export { a } from '${before}';\n`);

export const starExports = (size: number): Files =>
  chainOf(size, (before) => `export * from '${before}';\n`);

export const importsPassedOn = (size: number): Files =>
  chainOf(size, (before) => `import { a } from '${before}';\nexport { a };\n`);

/** Each file of a chain of `export *` also takes a name from the one before. */
export const starsInUse = (size: number): Files => ({
  ...starExports(size),
  ...files(size, (index) => [
    `m${index + 1}.ts`,
    `import { a } from './m${index}';\nexport * from './m${index}';\nexport const v${index} = a;\n`,
  ]),
});

export const extendedConfigs = (size: number): Files => ({
  'main.ts': '',
  'c0.json': '{}',
  ...files(size, (index) => [`c${index + 1}.json`, `{ "extends": "./c${index}.json" }`]),
  'tsconfig.json': `{ "extends": "./c${size}.json" }`,
});

/** Python files of about this many megabytes each, of short functions. */
export const bigPython = (amount: number, megabytes: number): Files =>
  files(amount, (file) => [
    `big${file}.py`,
    lines(
      megabytes * 16_000,
      (index) => `def f${index}(a, b=${file}):\n    return [a.first + b, len(a), "text"]`,
    ),
  ]);
