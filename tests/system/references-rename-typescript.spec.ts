// Renaming a definition with all its references must change nothing. The compiler and Node judge.
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeAll, describe, expect, test } from '@jest/globals';
import ts from 'typescript';
import { describePosition, type References, type Written } from '../../libs/model/index.js';
import { referencesOfAll } from '../support/references.js';

type Sources = Record<string, string>;

const SEEDS = [1, 2, 3, 4];
const RENAMES_PER_SEED = 25;
const FRESH = 'renamed';

function randomOf(seed: number) {
  let state = seed * 7919;
  const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
  const shuffled = <Item>(items: Item[]) =>
    items
      .map((item) => ({ item, rank: below(1e6) }))
      .sort((left, right) => left.rank - right.rank)
      .map(({ item }) => item);
  return { below, shuffled };
}

/** Each scope draws from the same few words, so that a lookup by spelling is often wrong. */
function generate(seed: number): Sources {
  const { below, shuffled } = randomOf(seed);
  const words = () => shuffled(['ab', 'cd', 'ef', 'gh', 'ij', 'kl', 'mn', 'op', 'qr']);
  const sources: Sources = {};
  let previous = { file: '', make: '', field: '' };
  for (const file of ['one', 'two', 'three']) {
    const [Shape, Base, Sub, make, Enum, Space, limit, imported] = words();
    const [field, method, getter, option] = words();
    const [first, second] = shuffled([make, limit, imported]);
    const [member, other] = shuffled([Shape, Base, Sub, make]);
    const number = () => 1 + below(90);
    const taken = previous.file
      ? `import { ${previous.make} as ${imported} } from './${previous.file}';`
      : `const ${imported} = () => ({ ${(previous.field = member)}: ${number()} });`;
    sources[`${file}.ts`] = `${taken}
export const ${limit} = ${imported}().${previous.field} + ${number()};
interface ${Shape} { ${option}: number; ${method}(): number }
enum ${Enum} { ${member} = ${number()}, ${other} = ${member} * 2 }
namespace ${Space} { export const ${other} = ${Enum}.${other} + ${limit}; }
class ${Base} {
\t#${field} = ${number()};
  constructor(public ${field}: number) { this.#${field} += ${field}; }
  get ${getter}() { return '😀'.length + this.#${field}; }
  ${method}() { return this.${getter} + this['${field}']; }
}
class ${Sub} extends ${Base} implements ${Shape} {
  ${option} = ${Space}.${other};
  override ${method}() { return super.${method}() * this.${option}; }
}
export function ${make}(): ${Base};
export function ${make}(${first}: ${Shape}['${option}']): ${Base};
export function ${make}(${first} = ${number()}) {
  const ${second}: ${Shape} = { ${option}: ${first}, ${method}: () => ${number()} };
  const { ${option}: local } = ${second};
  for (const ${first} of [local + 1]) report(${first} + ${second}.${method}());
  return new ${Sub}(local);
}
report(${make}(${limit} + 1).${method}());
`;
    previous = { file, make, field };
  }
  sources['main.ts'] = `import * as ab from './three';
declare global { function report(value: unknown): void }
report(ab.${previous.make}().${previous.field});
`;
  return sources;
}

const OPTIONS = { strict: true, target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS };
const LIBRARY = join(ts.getDefaultLibFilePath({}), '../lib.es5.d.ts');
const library = ts.createSourceFile(LIBRARY, ts.sys.readFile(LIBRARY)!, OPTIONS.target);

/** The compiler's errors, and what the program reports when it runs. */
function behaviourOf(sources: Sources) {
  const emitted: Sources = {};
  const textOf = (path: string) => sources[path.slice(1)];
  const program = ts.createProgram(
    [LIBRARY, '/main.ts'],
    { ...OPTIONS, noLib: true, skipLibCheck: true },
    {
      ...ts.createCompilerHost(OPTIONS),
      directoryExists: undefined,
      fileExists: (path) => textOf(path) !== undefined,
      getSourceFile: (path, version) =>
        path === LIBRARY ? library : ts.createSourceFile(path, textOf(path), version),
      writeFile: (path, text) => (emitted[`.${path.replace(/\.js$/, '')}`] = text),
    },
  );
  const errors = ts.getPreEmitDiagnostics(program).map(({ code }) => code);
  program.emit();
  const reported: unknown[] = [];
  const load = (name: string) => {
    const exports = {};
    runInNewContext(emitted[name], {
      exports,
      require: load,
      report: reported.push.bind(reported),
    });
    return exports;
  };
  try {
    load('./main');
  } catch (error) {
    reported.push(String(error));
  }
  return { errors, reported };
}

/** The names to change for each definition. Those that override or share a use go together. */
function renamesIn({ definitions, references }: References): Written[][] {
  const groups = new Map(definitions.map(({ id }) => [id, new Set([id])]));
  const spellings = new Map(definitions.map(({ id, name }) => [id, name.split('.').at(-1)!]));
  const meant = ({ name, targets }: References['references'][number]) =>
    targets.filter((id) => spellings.get(id) === name);
  const definedAt = (use: Written) =>
    definitions
      .filter((one) => describePosition(one) === describePosition(use))
      .map(({ id }) => id);
  const ties = [
    ...references.map((one) => [...meant(one), ...definedAt(one)]),
    ...definitions.map(({ id, overrides = [] }) => [id, ...overrides]),
  ];
  for (const ids of ties) {
    const joined = new Set(ids.flatMap((id) => [...groups.get(id)!]));
    for (const id of joined) groups.set(id, joined);
  }
  // `report` is the test's own, and `constructor` is a keyword.
  const named = definitions.filter(
    ({ id, file }) => id !== file && !/(#report|\.constructor)$/.test(id),
  );
  return [...new Set(named.map(({ id }) => groups.get(id)!))].map((ids) => [
    ...named
      .filter(({ id }) => ids.has(id))
      .map((one) => ({ ...one, name: spellings.get(one.id)! })),
    ...references.filter((one) => meant(one).some((id) => ids.has(id))),
  ]);
}

function rename(sources: Sources, names: Written[]): Sources {
  const renamed = { ...sources };
  const places = new Map(names.map((one) => [describePosition(one), one]));
  for (const { file, line, column, name } of [...places.values()].sort(
    (left, right) => right.column - left.column,
  )) {
    const lines = renamed[file].split('\n');
    const signs = [...lines[line - 1]];
    const fresh = name.startsWith('#') ? `#${FRESH}` : FRESH;
    expect(signs.splice(column - 1, name.length, fresh).join('')).toBe(name);
    lines[line - 1] = signs.join('');
    renamed[file] = lines.join('\n');
  }
  return renamed;
}

describe('renaming a TypeScript definition', () => {
  let referencesOf: Awaited<ReturnType<typeof referencesOfAll>>;

  beforeAll(async () => {
    const fixtures = SEEDS.map((seed) => [`seed-${seed}`, generate(seed)]);
    referencesOf = await referencesOfAll(Object.fromEntries(fixtures));
  });

  function chosenFor(seed: number) {
    const found = referencesOf(`seed-${seed}`);
    const renames = randomOf(seed).shuffled(renamesIn(found)).slice(0, RENAMES_PER_SEED);
    const sources = generate(seed);
    return { found, renames, sources, before: behaviourOf(sources) };
  }

  test.each(SEEDS)('with all its references changes no error and no output, seed %i', (seed) => {
    const { found, renames, sources, before } = chosenFor(seed);
    expect(found.unknown).toEqual([]);
    expect(renames).toHaveLength(RENAMES_PER_SEED);
    expect(before.errors).toEqual([]);
    expect(before.reported.length).toBeGreaterThan(5);
    expect(before.reported.every(Number.isFinite)).toBe(true);
    for (const names of renames)
      expect({ names, ...behaviourOf(rename(sources, names)) }).toEqual({ names, ...before });
  });

  test('is noticed if one reference is lacking, or if those of namesakes are taken along', () => {
    const { found, renames, sources, before } = chosenFor(SEEDS[0]);
    const used = renames.filter((names) => 'targets' in names.at(-1)!).slice(0, 10);
    expect(used).toHaveLength(10);
    for (const names of used) {
      const lacking = names.filter(
        (one) => describePosition(one) !== describePosition(names.at(-1)!),
      );
      expect(behaviourOf(rename(sources, lacking))).not.toEqual(before);
    }
    const [names] = used;
    const bySpelling = found.references.filter(({ name }) => name === names[0].name);
    expect(behaviourOf(rename(sources, [...names, ...bySpelling]))).not.toEqual(before);
  });
});
