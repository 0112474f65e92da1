// Random programs use three names for everything. Each definition, with all that refers to it, then
// gets a name of its own. A reference that is missed or misplaced changes what the program prints.
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import fc from 'fast-check';
import type { References } from '../../libs/model/index.js';
import { PYTHON } from '../support/commands.js';
import { referencesOfAll } from '../support/references.js';

const SEED = 20_26;
const PROGRAMS = 400;
const NAMES = ['a', 'b', 'c'];

type Program = Record<string, string>;

function makeProgram(choices: number[]): Program {
  let made = 0;
  const pick = <Item>(items: Item[]) => items[choices[made++ % choices.length] % items.length];
  const indent = (lines: string[]) => lines.map((line) => `    ${line}`);
  interface Place {
    own: string[];
    depth: number;
    kind: 'module' | 'class' | 'function';
    inLoop?: boolean;
    from?: string;
  }

  function statement(place: Place): string[] {
    const { own, depth, kind, inLoop, from } = place;
    const [name, target, id] = [pick(NAMES), pick(own), made];
    const inner = (more: Partial<Place> = {}) =>
      indent(block({ ...place, depth: depth + 1, ...more }));
    const simple = [
      () => [`${target} = ${id}`],
      () => [`${target} = ${id}`],
      () => [`show(${name})`],
      () => [`show([${name} for ${pick(NAMES)} in [${pick(NAMES)}]])`],
      () => [`show((lambda ${pick(NAMES)}: ${name})(${id}))`],
      () => [`show(f"{${name}}")`],
      () => [`flip() and (${target} := ${id})`],
      () => [
        `if flip(): ${pick(inLoop ? ['break', 'continue'] : [kind === 'function' ? 'return' : 'pass'])}`,
      ],
      ...(from
        ? [() => [`from ${from} import ${kind === 'module' ? pick([target, '*']) : target}`]]
        : []),
      ...(from ? [() => [`import ${from}`, `show(${from}.${name})`]] : []),
    ];
    const compound = [
      () => ['if flip():', ...inner(), ...pick([[], ['else:', ...inner()]])],
      () => [`for ${target} in [${id}] * some():`, ...inner({ inLoop: true }), 'else:', ...inner()],
      () => ['while flip():', ...inner({ inLoop: true })],
      () => [
        ...['try:', ...inner(), '    fail()', ...inner(), 'except KeyError:', ...inner()],
        ...pick([[], ['finally:', ...inner({ inLoop: false })]]),
      ],
      () => ['with swallow:', ...inner(), '    fail()', ...inner()],
      () => {
        const declared = NAMES.filter((one) => one !== name).slice(0, pick([0, 1]));
        const body = inner({
          own: [name, ...declared],
          kind: 'function',
          inLoop: false,
          from: undefined,
        });
        const head = [`def f${id}(${name}):`, ...declared.map((one) => `    global ${one}`)];
        return [
          ...head,
          ...body,
          ...block({ ...place, depth: 9, inLoop: false }),
          `f${id}(${name}=${id})`,
        ];
      },
      () => [
        `class Base${id}:`,
        ...NAMES.map((one, index) => `    ${one} = ${id}.${index}`),
        `    def get(self): return self.${name}, ${pick(NAMES)}`,
        `class Sub${id}(Base${id}):`,
        ...inner({ own: NAMES, kind: 'class', inLoop: false, from: undefined, depth: 9 }).filter(
          (line) => !line.includes(':='),
        ),
        `    def up(self): return super().${pick(NAMES)}`,
        `show(Sub${id}.${pick(NAMES)}, Sub${id}().get(), Sub${id}().up())`,
      ],
    ];
    return pick(depth < 3 ? [...simple, ...compound] : simple)();
  }

  const block = (place: Place): string[] =>
    Array.from({ length: pick(place.depth ? [1, 2, 3] : [6]) }, () => statement(place)).flat();
  const module = (from?: string) =>
    [
      'from world import fail, flip, show, some, swallow',
      ...NAMES.map((name) => `${name} = -${made++}`),
      ...block({ own: NAMES, depth: 0, kind: 'module', from }),
      'show(a, b, c)\n',
    ].join('\n');
  return { 'lib.py': module(), 'main.py': module('lib') };
}

/** With `misplaces`, one read in each program goes to another definition of its name. */
function renamed(program: Program, found: References, misplaces = false): Program {
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => (leaders.has(id) ? leaderOf(leaders.get(id)!) : id);
  const groups = [
    ...found.references.map(({ targets }) => targets),
    ...found.definitions.map(({ id, overrides = [] }) => [id, ...overrides]),
  ];
  for (const [first, ...others] of groups)
    for (const id of others)
      if (leaderOf(id) !== leaderOf(first)) leaders.set(leaderOf(id), leaderOf(first));

  const places = [
    ...found.definitions.map((one) => ({ ...one, name: one.name.split('.').at(-1)! })),
    ...found.references.map((one) => ({ ...one, id: one.targets[0] })),
  ].filter(({ name }) => NAMES.includes(name));
  if (misplaces) places.at(-1)!.id = 'lib.py#c';
  const files = Object.entries(program).map(([file, text]) => {
    const lines = text.split('\n').map((line) => [...line]);
    for (const { line, column, id } of places.filter((one) => one.file === file))
      lines[line - 1][column - 1] = leaderOf(id).replace(/\W/g, '_');
    return [file, lines.map((line) => line.join('')).join('\n')];
  });
  return Object.fromEntries(files);
}

// Each program runs with several sequences of coin flips, so that it takes several paths.
const RUN_EACH = `
import contextlib, json, random, sys, types
def run(program, seed):
    shown, coin = [], random.Random(seed)
    def fail():
        if coin.random() < 0.5:
            raise KeyError
    world = sys.modules["world"] = types.ModuleType("world")
    vars(world).update(
        fail=fail, flip=lambda: coin.random() < 0.5, some=lambda: coin.randrange(3),
        show=lambda *values: shown.append(values), swallow=contextlib.suppress(KeyError),
    )
    try:
        for name in ("lib", "main"):
            sys.modules[name] = types.ModuleType(name)
            exec(compile(program[name + ".py"], name, "exec"), vars(sys.modules[name]))
    except Exception as error:
        return "failed: " + repr(error)
    return repr(shown)
print(json.dumps([[run(one, seed) for seed in range(6)] for one in json.load(sys.stdin)]))
`;

async function outputsOf(programs: Program[]): Promise<string[][]> {
  const input = JSON.stringify(programs);
  return JSON.parse(
    (await execa(PYTHON, ['-I', '-W', 'ignore', '-c', RUN_EACH], { input })).stdout,
  );
}

test('renaming each definition and its references leaves what a program prints unchanged', async () => {
  const choices = fc.array(fc.nat(), { minLength: 997, maxLength: 997 });
  const all = fc
    .sample(choices, { seed: SEED, numRuns: PROGRAMS, unbiased: true })
    .map(makeProgram);
  const outputs = await outputsOf(all);
  const working = all.flatMap((program, index) =>
    outputs[index].some((text) => text.startsWith('failed'))
      ? []
      : { program, printed: outputs[index] },
  );
  const referencesOf = await referencesOfAll(
    Object.fromEntries(working.map(({ program }, index) => [`p${index}`, program])),
  );
  const known = working
    .map((one, index) => ({ ...one, found: referencesOf(`p${index}`) }))
    .filter(({ found }) => found.unknown.every(({ name }) => !NAMES.includes(name)));
  expect(known.length).toBeGreaterThan(PROGRAMS / 2);

  const changed = known.map(({ program, found }) => renamed(program, found));
  for (const [index, printed] of (await outputsOf(changed)).entries())
    expect({ program: changed[index], printed }).toEqual({
      program: changed[index],
      printed: known[index].printed,
    });

  const broken = await outputsOf(known.map(({ program, found }) => renamed(program, found, true)));
  const caught = broken.filter((printed, index) => printed[0] !== known[index].printed[0]);
  expect(caught.length).toBeGreaterThan(known.length / 4);
});
