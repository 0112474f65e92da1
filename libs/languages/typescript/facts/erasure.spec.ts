// Holds what syntax decides to what the checker's emit says, on projects that are made at random.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Trial } from '../../../language/conformance/trial.js';
import { selectFiles } from '../../../language/index.js';
import { Aliases } from '../aliases.js';
import { loadingStatements } from '../emit.js';
import { EXTENSIONS } from '../extensions.js';
import { Imports } from '../imports.js';
import { typescript } from '../index.js';
import { declaredName, Modules } from '../modules.js';
import { Packages } from '../packages.js';
import { Planned } from '../programs.js';
import { Projects } from '../projects.js';
import { Questions } from '../questions.js';
import { Resolver } from '../resolver.js';
import type { TypeScriptSources } from '../settings.js';
import { Tree } from '../tree.js';
import { stillLoads } from './erasure.js';
import { Meanings } from './meanings.js';
import { Shelf } from './shelf.js';

/** `A` and `B` stand for names, and `M` for a module. */
const DECLARATIONS = `
export const A = { B: 1 };
export const { B: [A] } = other;
export function A() {}
export class A { static B = 1 }
export interface A {}
export type A = 1;
export enum A { B }
export const enum A { B }
export namespace A { export type B = 1 }
export namespace A { export const B = 1 }
export namespace A { export const enum B { one } }
export declare const A: 1;
export default class A {}
export default function () {}
export default interface A {}
export default { A };
export default A;
export default A.B;
const A = 1;
class A {}
interface A {}
const enum A { B }
if (other) { var A = 1 }
export { A };
export { A as B };
export { A as default };
export type { A };
export { type A as B };
export * from M;
export * from M;
export type * from M;
export * as A from M;
export type * as A from M;
export { A } from M;
export { A as B, B as A } from M;
export { default } from M;
export { default as A } from M;
export type { A } from M;
export {} from M;
import { A } from M; export { A };
import A from M; export default A;
import type { A } from M; export { A };
import * as A from M; export { A };
import { A } from M; export const B = A;`;

const ODDITIES = `
export = A;
declare module M { interface A {} }
declare module M { const A: 1 }
declare module M { namespace A { const B: 1 } }
declare global { interface A {} const B: 1 }
export import A = require(M);
import { A } from M; export import B = A.B;
/** @jsx A */`;

const IMPORTS = `
import { A } from M;
import { A } from M;
import { B as A } from M;
import { A, B } from M;
import { A, type B } from M;
import A from M;
import A, { B } from M;
import * as A from M;
import defer * as A from M;
import A = require(M);
import M;`;

const USES = `
let one: A;
let one: A.B;
let one: typeof A;
let one: typeof A.B[];
let one: import(M).A;
other(A);
other({ A });
other(A.B);
other(A.B.one);
other({ A: 1 }.A);
other(<A />, <></>);
other(<A.B A="" />);
other(A<B>);
other(1 as A);
class One extends A implements B {}
class One implements A.B {}
interface One extends A { [B]: 1 }
declare class One extends A {}
enum One { two = A.B }
namespace One { other(A) }
function one(A: B) { return A; }
function one<A>(given: A) { B(); }
function one() { A(); { var A; } }
async function one(): A {}
for (const A of other) A();
type One = other extends infer A ? A : B;
@other class One { constructor(given: A, ...rest: B[]) {} }
@other class One { constructor(given: A); constructor(given: B.A) {} }
class One { @other two: A; three: B }
class One { @other two: A | null; @other go(): B {} }
class One { constructor(@other given: A) {} }
export { A as one };
export type { A as one };
export default A;`;

const SCRIPTS = `
export const A = 1;
export class A {}
export default A;
export { A } from M;
export * from M;
const A = require(M); export { A };
/** @typedef {1} A */ export {};
module.exports = { A: 1 };`;

const MODULES = ['m0', 'm1', 'm2', 'm3', 'typed', 'script'];
const name = fc.constantFrom('P', 'Q', 'React');
const lineOf = (choices: string) =>
  fc
    .tuple(
      fc.constantFrom(...choices.trim().split('\n')),
      name,
      name,
      fc.constantFrom(...MODULES, ...MODULES.slice(0, 4), 'absent', 'a.svg'),
    )
    .map(([line, A, B, module]) =>
      line.replace(/\b[ABM]\b/g, (key) => ({ A, B })[key] ?? `'./${module}'`),
    );
const linesOf = (choices: string, minLength: number, maxLength: number) =>
  fc.array(lineOf(choices), { minLength, maxLength }).map((lines) => lines.join('\n'));
const joined = (...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((texts) => texts.join('\n'));
const rarely = (text: fc.Arbitrary<string>) =>
  fc.oneof({ arbitrary: text, weight: 1 }, { arbitrary: fc.constant(''), weight: 7 });

const library = joined(rarely(lineOf(ODDITIES)), linesOf(DECLARATIONS, 1, 5));
const importer = joined(rarely(lineOf(ODDITIES)), linesOf(IMPORTS, 1, 2), linesOf(USES, 0, 3));
const project = fc.record({
  ...Object.fromEntries(MODULES.slice(0, 4).map((module) => [`${module}.ts`, library])),
  ...Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`u${index}.tsx`, importer])),
  'typed.d.ts': linesOf(DECLARATIONS, 1, 3),
  'script.js': linesOf(SCRIPTS, 1, 3),
  'globals.d.ts': rarely(
    fc.constantFrom("declare module '*.svg' { export type P = 1 }", 'interface P {}'),
  ),
  'tsconfig.json': fc
    .subarray([
      { isolatedModules: true },
      { preserveConstEnums: true },
      { experimentalDecorators: true },
      { emitDecoratorMetadata: true },
      { target: 'es5' },
      { jsx: 'react' },
    ])
    .chain((some) =>
      fc.constantFrom(...[1, 2, 3, 4].map(() => some), [...some, { verbatimModuleSyntax: true }]),
    )
    .map((some) => JSON.stringify({ compilerOptions: Object.assign({}, ...some) })),
});

function verdictsOn(sources: TypeScriptSources) {
  const tree = new Tree(sources);
  const packages = new Packages(sources, tree);
  const projects = new Projects(sources, tree, packages);
  const resolver = new Resolver(tree, projects, packages, new Aliases(sources));
  const modules = new Modules(tree, resolver, new Map());
  const shelf = new Shelf(modules, resolver, undefined);
  const files = selectFiles(sources, EXTENSIONS).filter((file) => shelf.imported(file));
  const questions = new Questions(modules, shelf, projects, files);
  const imports = new Imports(shelf, resolver, questions, files);
  const scans = imports.read(new Map(files.map((file) => [file, shelf.imported(file)!])));
  const sites = [...scans.values()]
    .flatMap((scan) => scan.imports)
    .filter(({ by }) => by === 'declaration');
  const provenanceOf = imports.judge(sites);

  const { options } = projects.of('m0.ts');
  const meanings = new Meanings(shelf, files);
  const asked = files.filter((file) => /^[mu]\d/.test(file));
  const loadingIn = (order: string[]) => {
    const whole = new Planned(modules, { options, files, own: files });
    return new Set(order.flatMap((file) => [...loadingStatements(whole, modules.imported(file)!)]));
  };
  const [forward, backward] = [loadingIn(asked), loadingIn(asked.toReversed())];
  return asked.flatMap((file) => {
    const own = sites.filter((one) => one.file === file);
    return modules
      .imported(file)!
      .nodes.filter((node) => declaredName(node))
      .map((node, index) => ({
        text: `${file}: ${node.getText()}`,
        loads: provenanceOf(own[index]) !== 'type-hint',
        bySyntax: own[index].erasable && stillLoads(own[index], file, meanings, options),
        expected: [forward.has(node), backward.has(node)],
      }));
  });
}

test('syntax and a program of few files say what the whole program says', async () => {
  const trial = new Trial(typescript, await typescript.open({ cache: false }));
  const counts = new Map<boolean | undefined, number>();
  const [seed, numRuns] = [process.env.EMIT_SEED ?? 1, process.env.EMIT_RUNS ?? 150].map(Number);
  for (const files of fc.sample(project, { seed, numRuns })) {
    const rows = await trial
      .withSources(files, async (sources) => verdictsOn(sources as TypeScriptSources))
      // The compiler itself crashes on some of these.
      .catch((error: Error) => (/compiler fails/.test(error.message) ? [] : Promise.reject(error)));
    // Where an export is declared twice, the checker's answer can depend on what it saw before.
    const wrong = rows.filter(({ loads, expected }) => !expected.includes(loads));
    expect(wrong.map((row) => ({ ...row, files }))).toEqual([]);
    for (const { bySyntax } of rows) counts.set(bySyntax, (counts.get(bySyntax) ?? 0) + 1);
  }
  for (const verdict of [true, false, undefined]) expect(counts.get(verdict)).toBeGreaterThan(50);
});
