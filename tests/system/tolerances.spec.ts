// Each case has one name, after `→`, and the places that the tool gives for it, after `⇒`.
import { expect, test } from '@jest/globals';
import { makeFolder } from '../support/folders.js';
import { answering, scoreApp, withApp } from '../support/servers.js';

const LIBRARY = makeFolder({
  'builtins.pyi': 'def __new__(cls): ...\ndef other(): ...\n',
  'stubs/shop/cart.pyi': 'def add(): ...\n',
  'shop-stubs/cart.pyi': 'def add(): ...\n',
  'stubs/other/cart.pyi': 'def add(): ...\n',
});

type Spot = [string, number, number];

async function verdictOf(marked: Record<string, string>, tolerate: string[], outside?: string) {
  const spots = (sign: string) =>
    Object.entries(marked).flatMap(([file, text]) =>
      text
        .split('\n')
        .flatMap((line, at) =>
          [...line.matchAll(new RegExp(sign, 'g'))].map(({ index }): Spot => [
            file,
            at + 1,
            line.slice(0, index).replace(/[→⇒]/g, '').length + 1,
          ]),
        ),
    );
  const [site] = spots('→');
  const [path, line = 1] = outside?.split(':') ?? [];
  const places = path ? [[`${LIBRARY}/${path}`, Number(line), 5] as Spot] : spots('⇒');
  const files = Object.entries(marked).map(([file, text]) => [file, text.replace(/[→⇒]/g, '')]);
  const root = withApp(answering([[site!, ...places]], { tolerate }), {
    'oracle.config.json': {},
    ...Object.fromEntries(files),
  });
  const { references } = await scoreApp(root);
  const isHere = (one: { file: string; line: number; column: number }) =>
    [one.file, one.line, one.column].join() === site!.join();
  const fault = ['wrong', 'missed', 'phantoms'].find((kind) => references[kind].some(isHere));
  return fault ?? Object.keys(references.tolerated)[0] ?? (references.via ? 'via' : 'right');
}

const py = (text: string) => ({ 'a.py': text });
const ts = (text: string) => ({ 'a.ts': text });
const SHOP = { 'shop/__init__.py': '', 'shop/cart.py': 'def add(): pass\n→add()' };

type Case = [tolerance: string, fault: string, files: Record<string, string>, outside?: string];

test.each<Case>([
  ['constructors', 'wrong', py('class A:\n def ⇒__init__(s): pass\nclass B(A): pass\n→B()')],
  ['constructors', 'wrong', py('class A: pass\n→A()'), 'builtins.pyi:1'],
  ['callables', 'wrong', py('class A:\n def ⇒__call__(s): pass\na = A()\n→a()')],
  ['callables', 'wrong', ts('class A { static f = ⇒() => 1 }\nA.→f();')],
  ['rebindings', 'wrong', py('def f():\n x = 1\n ⇒x += 1\n return →x')],
  ['overridden', 'wrong', py('class A:\n def ⇒f(s): pass\nclass B(A):\n def f(s): pass\nB.→f')],
  ['stubs', 'wrong', SHOP, 'stubs/shop/cart.pyi'],
  ['stubs', 'wrong', SHOP, 'shop-stubs/cart.pyi'],
  ['dotted-modules', 'wrong', { 'p/__init__.py': '', 'p/m.py': '⇒', ...py('import →p.m') }],
  ['module-attributes', 'phantoms', py('⇒"Hello."\nprint(→__name__)')],
  ['keys', 'wrong', ts('interface A { x: 1 }\nexport const a: A = { →⇒x: 1 };')],
  ['strings', 'missed', py('__all__ = ["→f"]\ndef f(): pass')],
  [
    'unchecked',
    'missed',
    py('import typing as t\nx = 1\nif t.TYPE_CHECKING:\n pass\nelse:\n def f():\n  →x'),
  ],
])('%s, case %#', async (...[tolerance, fault, files, outside]) => {
  const verdicts = [[], [tolerance]].map((tolerate) => verdictOf(files, tolerate, outside));
  expect(await Promise.all(verdicts)).toEqual([fault, tolerance]);
});

const ALL =
  'constructors callables rebindings overridden stubs dotted-modules module-attributes keys overloads strings unchecked';

test.each<Case>([
  [
    "another class's constructor",
    'wrong',
    py('class A:\n def ⇒__init__(s): pass\nclass B: pass\n→B()'),
  ],
  ['a function outside, for a class', 'wrong', py('class A: pass\n→A()'), 'builtins.pyi:2'],
  ["another package's stub", 'wrong', SHOP, 'stubs/other/cart.pyi'],
  ['a namesake in another scope', 'wrong', py('⇒x = 0\ndef f():\n x = 1\n return →x')],
  [
    'an assignment, for a property',
    'wrong',
    py('class A:\n @property\n def p(s): pass\n def f(s):\n  s.⇒p = 1\n  s.→p'),
  ],
  ['the type, for the value', 'wrong', ts('type ⇒A = 1;\nconst A = 1;\nexport const b = →A;')],
  ['nothing, for a quoted type', 'missed', py('class A: pass\nx: "→A"')],
  [
    'nothing, where types are checked',
    'missed',
    py('import typing as t\nx = 1\nif t.TYPE_CHECKING:\n →x'),
  ],
])('no tolerance excuses %s', async (...[, fault, files, outside]) => {
  expect(await verdictOf(files, ALL.split(' '), outside)).toBe(fault);
});

test.each<[string, Record<string, string>]>([
  ['an update', py('def f():\n ⇒x = 1\n ⇒x += 1\n return →x')],
  ['a slot', py('class A:\n __slots__ = (⇒"x",)\n def __init__(s):\n  s.⇒x = 1\n def f(s): s.→x')],
  [
    'an import',
    {
      'b.py': 'class ⇒B: pass',
      ...py('def f(a):\n ⇒c = a\n if →c is None:\n  from b import B as c'),
    },
  ],
  ['a type of that name', ts('type ⇒A = 1;\nconst ⇒A = 1;\nexport const b = →A;')],
])('beside a right place, %s is no fault', async (_, files) => {
  expect(await verdictOf(files, [])).toBe('right');
});

test.each([
  ['overloads', ts('function f(⇒a: 1): 1;\nfunction f(⇒a: 1) { return →a; }')],
  ['keys', ts('type A = { ⇒k: 1 } | { ⇒k: 2 };\nexport const a: A = { →k: 1 };')],
])('%s lets a namesake stand beside the right place', async (tolerance, files) => {
  const verdicts = [[], [tolerance]].map((tolerate) => verdictOf(files, tolerate));
  expect(await Promise.all(verdicts)).toEqual(['wrong', 'right']);
});
