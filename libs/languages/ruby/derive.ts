// The derivation that the helper's answers give.
import { posix } from 'node:path';
import {
  globOf,
  joinFacts,
  withUnseen,
  type Causes,
  type HelperAnswer,
  type NamedFacts,
} from '../../language/bridge/index.js';
import type { Derivation } from '../../language/index.js';
import { groupBy, remember, uniqueBy } from '../../model/index.js';
import type { Library, Load, RubyFacts } from './facts.js';
import { Loading } from './loading.js';
import type { Found, Lookup } from './lookup.js';
import type { Namespace, Site } from './namespace.js';
import { PROVENANCES } from './places.js';
import type { RubySources } from './settings.js';
import { readTables } from './tables.js';

type Facts = Required<Omit<NamedFacts<'unknown'>, 'errors' | 'problems' | 'members'>>;

const CAUSES: Causes<'unknown'> = {
  unknown: [
    'unresolved-name',
    'may be a constant of the fixture, but a gem or the running code could give it another meaning. Require its file, or write its whole name with a leading ::.',
  ],
};

/** With one of these answers, a name cannot mean a constant of the fixture. */
const NOT_OURS: readonly Found[] = ['external', 'unbound', 'member'];

const COMPUTED = 'The name is computed, so the file that it loads is not known.';

/** `namesakes` gives the files whose path ends so. */
function addLoad(
  facts: Facts,
  load: Load,
  loading: Loading,
  namesakes: (name: string) => string[],
): void {
  const { path, line, container } = load;
  const target = loading.targets.get(load);
  if (target !== undefined) facts.mentions.push([target, line, container, 'module-import']);
  else if (path === null)
    facts.diagnostics.push({ kind: 'dynamic-import', line, message: COMPUTED });
  else if (!loading.isStandard(path)) {
    const name = /\.(rb|rake|ru)$/.test(path) ? path : `${path}.rb`;
    const fitting = namesakes(name).filter((file) => file !== facts.file);
    if (fitting.length > 0) {
      const folder = fitting[0]!.slice(0, -name.length - 1) || '.';
      const message = `"${path}" is not on the load path. If it is the fixture's own, add "${folder}" to "loadPaths" in oracle.config.json.`;
      facts.blindSpots.push({
        kind: 'unresolved-import',
        line,
        name: path,
        message,
        targets: fitting.map(globOf),
      });
    } else {
      const what = path === '/' ? 'The file' : `"${path.replace(/^\.\//, '')}"`;
      facts.diagnostics.push({
        kind: 'missing-dependency',
        line,
        message: `${what} is not in the fixture.`,
      });
    }
  }
}

/** The first of the tests that some of the sites pass narrows them. */
function narrow(sites: Site[], ...tests: ((file: string) => boolean)[]): Site[] {
  for (const test of sites.length > 1 ? tests : []) {
    const passed = sites.filter(({ facts }) => test(facts.file));
    if (passed.length > 0) return passed;
  }
  return sites;
}

/** Whether several files open it, and the definitions that a use can need: not a mere `module` around others. */
function spreadOf({ definitions: all }: Namespace): { isSpread: boolean; filled: Site[] } {
  const isSpread = all.some(({ facts }) => facts !== all[0]!.facts);
  return { isSpread, filled: all.filter(({ declaration }) => !isSpread || !declaration.isWrapper) };
}

/** What a constant means in one file, and the files that it needs for that. */
function meaningOf(
  found: Found,
  file: string,
  loading: Loading,
): { answer: HelperAnswer; needed: string[]; isSpread: boolean } {
  if (typeof found === 'string') return { answer: found, needed: [], isSpread: false };
  const all = found.definitions;
  if (found.isOutside || all.length === 0) {
    const unseen = found.sites.length > 0 ? 'unresolved' : 'unbound';
    const answer = !found.isOutside ? unseen : all.length > 0 ? 'shared' : 'external';
    return { answer, needed: [], isSpread: false };
  }
  const nearest = (sites: Site[]): Site[] =>
    narrow(
      sites,
      (one) => loading.loadedBy(file).has(one),
      (one) =>
        loading
          .pathFor(file)
          .some((folder) => one.startsWith(folder) && !/(^|\/)(test|spec)\/$/.test(folder)),
      (one) => loading.loadedWith(file).has(one),
    );
  const isValue = all.every(({ declaration }) => declaration.kind === 'variable');
  const targets = isValue ? narrow(all, (one) => loading.loadedWith(file).has(one)) : all;
  const { isSpread, filled } = spreadOf(found);
  return {
    answer: {
      targets: targets.map(({ facts, declaration }) => [facts.file, ...declaration.place!]),
    },
    needed: [...new Set(nearest(filled).map(({ facts }) => facts.file))],
    isSpread,
  };
}

function addConstants(facts: Facts, said: RubyFacts, lookup: Lookup, loading: Loading): void {
  const meanings = new Map<Found, ReturnType<typeof meaningOf> & { index: number }>();
  for (const [at, row] of said.constants!.entries()) {
    const [line, column, name, container, role, , , , isPrefix] = row;
    const found = lookup.constantAt(said, at);
    const { index, needed, isSpread } = remember(meanings, found, () => {
      const meaning = meaningOf(found, facts.file, loading);
      return { ...meaning, index: facts.answers.push(meaning.answer) - 1 };
    });
    facts.uses.push([line, column, name, container, role, index]);
    // Many files open a namespace. What is taken from it tells which of them is needed.
    for (const target of isPrefix && isSpread ? [] : needed)
      if (target !== facts.file) facts.mentions.push([target, line, container, 'reference']);
    if (typeof found === 'string' && !NOT_OURS.includes(found) && !isPrefix)
      facts.unseen.push([name, line, 'unknown', false]);
  }
}

export function toDerivation(
  sources: RubySources,
  said: readonly RubyFacts[],
  {
    library,
    ...joining
  }: { library: Library; nodes: string[]; compiler: string; wantsNames: boolean },
): Derivation {
  const loading = new Loading(sources, said, library);
  const code = said.filter(({ file }) => !file.endsWith('.gemspec'));
  const lookup = readTables(code, library, loading);
  const byName = groupBy(joining.nodes, (file) => posix.basename(file));
  const namesakes = (name: string): string[] =>
    byName.get(posix.basename(name))?.filter((file) => `/${file}`.endsWith(`/${name}`)) ?? [];
  const needable = new Set(
    [...new Set(lookup.declared.values())].flatMap((own) =>
      spreadOf(own).filled.map(({ declaration }) => declaration),
    ),
  );
  const all = code.map((one): NamedFacts<'unknown'> => {
    const { file, definitions = [], answers = [], uses = [], declarations = [] } = one;
    if (one.problems) return one;
    const free = declarations.filter((each) => needable.has(each)).map(({ name }) => name!);
    const facts: Facts = {
      file,
      definitions,
      answers,
      uses,
      free,
      mentions: [],
      diagnostics: [],
      blindSpots: [],
      unseen: [],
    };
    for (const load of one.loads!) addLoad(facts, load, loading, namesakes);
    addConstants(facts, one, lookup, loading);
    return {
      ...facts,
      mentions: uniqueBy(facts.mentions, String),
      unseen: uniqueBy(facts.unseen, ([name]) => name),
    };
  });
  const joined = joinFacts(sources, withUnseen(all, CAUSES), {
    ...joining,
    provenances: PROVENANCES,
    moduleName: String,
  });
  const moduleFile = (name: string, from: string): string | undefined =>
    loading.find(name, loading.pathFor(from));
  return { ...joined, warnings: [], insight: () => ({ moduleFile }) };
}
