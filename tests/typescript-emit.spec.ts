// Holds the relation of each edge to what `tsc` writes, with a full check and its own resolver.
import { join, relative } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { loadCompiler } from '../libs/languages/typescript/compiler.js';
import { generateTypeScriptFixtureGraph } from '../tools/api/index.js';
import { makeFolder } from './support/folders.js';

const ts = loadCompiler();

const LIBRARY = `
export class Class { static inner = 1 }
export interface Shape { inner: 1 }
export type Alias = string;
export const value = { inner: 1 };
export function call() {}
export enum Plain { inner }
export const enum Inlined { inner }
export namespace Types { export type inner = 1 }
export namespace Values { export const inner = 1 }
export namespace OnlyInlined { export const enum inner { one } }
export interface Both {}
export const Both = 1;
export default class Default {}
`;
const EXPORTS = 'Class Shape Alias value call Plain Inlined Types Values OnlyInlined Both default';
const ONLY_TYPES = ['Shape', 'Alias', 'Types'];

/** Each module, and whether the values of the library are still values when they come from it. */
const MODULES: Record<string, [text: string, hasValues: boolean]> = {
  library: [LIBRARY, true],
  star: ["export * from './library'; export { default } from './library';", true],
  named: [`export { ${EXPORTS.replaceAll(' ', ', ')} } from './library';`, true],
  typed: ["export type * from './library'; export type { default } from './library';", false],
};

/** `X` is the imported name. */
const USES = [
  'let a: X;',
  'let a: typeof X;',
  'let a: X.inner;',
  'let a: typeof X.inner;',
  'console.log(X);',
  'console.log({ X });',
  'console.log(X.inner);',
  'console.log(X["inner"]);',
  'console.log(X.inner.one);',
  'console.log(1 as unknown as X, 1 satisfies X);',
  'class A extends X {}',
  'class A implements X {}',
  'class A implements X.Shape {}',
  'interface A extends X {}',
  'declare class A extends X {}',
  'interface A { [X.inner]: 1 }',
  'abstract class A { abstract go(given: X): void }',
  'enum A { one = X.inner }',
  'export { X };',
  'export type { X as A };',
  'export default X;',
  'import A = X.inner; console.log(A);',
  'import A = X.inner; let a: A;',
  'export import A = X.inner;',
  'declare const mark: any; @mark class A { constructor(given: X) {} }',
  'declare const mark: any; class A { @mark one?: X | null }',
  'declare const mark: any; class A { @mark go(): X.Class[] { return [] } }',
  'declare const mark: any; class A { go(@mark given: X.Class) {} }',
  'console.log(<X />);',
  'console.log(<X.Class></X.Class>);',
];

/** Each spells `X`, and means something else. */
const NEAR_MISSES = [
  'function b(X: any) { return X.inner; }',
  'function b<X>(one: X) {}',
  'function b() { X(); { var X: any; } }',
  'console.log({ X: 1 }.X);',
  'namespace B { export const X = 1 } namespace B { console.log(X) }',
  'enum B { X } enum B { other = X }',
  'X: for (;;) break X;',
  'try {} catch (X) { console.log(X) }',
];

/** With the forms that take the whole module, which is a value whatever it exports. */
const FORMS = [
  'import { N as X } from M;',
  'import { type N as X } from M;',
  'import type { N as X } from M;',
  'import { N as X, type Shape } from M;',
  'import * as X from M;',
  'import X = require(M);',
  'export { N as X } from M;',
  'export { type N as X } from M;',
  'export * as X from M;',
  'export * from M;',
  'import {} from M;',
];

const importer = fc
  .record({
    form: fc.constantFrom(...FORMS, FORMS[0], FORMS[0], FORMS[0], FORMS[0], FORMS[4]),
    name: fc.constantFrom(...EXPORTS.split(' ')),
    from: fc.constantFrom(...Object.keys(MODULES)),
    use: fc.option(fc.constantFrom(...USES), { nil: '', freq: 8 }),
    nearMiss: fc.option(fc.constantFrom(...NEAR_MISSES), { nil: '', freq: 2 }),
  })
  // The compiler itself crashes on an alias of what `export type *` passes on.
  .filter(({ from, use }) => from !== 'typed' || !use.includes('import A'));
type Importer = typeof importer extends fc.Arbitrary<infer Value> ? Value : never;

const textOf = ({ form, name, from, use, nearMiss }: Importer) =>
  [
    form.replace('N', name).replace('M', `'./${from}'`),
    form.includes('import') ? use : '',
    nearMiss,
  ].join('\n');

/** The one convention, told from how the file was made. */
function isUnusedValue({ form, name, from, use }: Importer) {
  if (use !== '' || !/^import (\{ N|\*|X)/.test(form)) return false;
  return !form.includes('N') || (MODULES[from][1] && !ONLY_TYPES.includes(name));
}

function emittedBy(root: string) {
  const config = join(root, 'tsconfig.json');
  const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, ts.sys as never)!;
  const texts = new Map<string, string>();
  ts.createProgram(parsed.fileNames, parsed.options).emit(undefined, (path, text) => {
    texts.set(relative(root, path).replace(/\.jsx?$/, '.tsx'), text);
  });
  return texts;
}

const DECORATORS = { experimentalDecorators: true, emitDecoratorMetadata: true };

test.each<[number, object]>([
  [1, { module: 'commonjs', jsx: 'react' }],
  [2, { module: 'preserve', verbatimModuleSyntax: true }],
  [3, { module: 'preserve', isolatedModules: true, ...DECORATORS }],
  [4, { module: 'nodenext', ...DECORATORS }],
  [5, { module: 'preserve', preserveConstEnums: true, strict: false, ...DECORATORS }],
])('an import is kept just where the compiler keeps it (seed %i, %j)', async (seed, options) => {
  const importers = fc.sample(importer, { seed, numRuns: Number(process.env.EMIT_RUNS ?? 400) });
  const root = makeFolder({
    'tsconfig.json': { compilerOptions: { jsx: 'preserve', lib: ['es5'], types: [], ...options } },
    ...Object.fromEntries(Object.entries(MODULES).map(([name, [text]]) => [`${name}.ts`, text])),
    ...Object.fromEntries(importers.map((one, index) => [`m${index}.tsx`, textOf(one)])),
  });
  const emitted = emittedBy(root);
  const edges = await generateTypeScriptFixtureGraph({ fixtureRoot: root });
  const rows = importers.map((one, index) => {
    const file = `m${index}.tsx`;
    const isKept = emitted.get(file)!.includes(`./${one.from}`) || isUnusedValue(one);
    const { relation } = edges.find(({ source }) => source === file)!;
    return { text: textOf(one), relation, expected: isKept ? 'imports' : 'uses' };
  });
  expect(rows.filter(({ relation, expected }) => relation !== expected)).toEqual([]);
  expect(new Set(rows.map(({ expected }) => expected)).size).toBe(2);
});
