// What a helper says of each file, and the derivation that follows from it.
import {
  collectEdges,
  EXTERNAL,
  groupBy,
  indexNames,
  type Answer,
  type BlindSpot,
  type Definition,
  type DefinitionKind,
  type Diagnostic,
  type FileNames,
  type NameIndex,
  type Provenance,
  type Reason,
  type Resolved,
  type Role,
} from '../../model/index.js';
import { excuseUnparsed, type Derivation, type Sources } from '../index.js';

/**
 * Where a definition's name starts. Line 0 stands for the file itself, as a module. `name` tells
 * apart the definitions that a macro makes at one place.
 */
export type Target = [file: string, line: number, column: number, name?: string];

/** `via` has the imports of the same file that are on the way. */
export type HelperAnswer =
  'external' | Reason | { targets: Target[]; via?: [line: number, column: number, name: string][] };

/** Lines and columns start at 1. A column counts code points, and no byte order mark. */
export interface FileFacts {
  file: string;
  /** Syntax errors. A file that has one has no other facts. */
  problems?: [line: number, message: string][];
  /** The sites of its edges. */
  mentions?: [target: string, line: number, container: string | null, provenance: string][];
  diagnostics?: Omit<Diagnostic, 'file'>[];
  blindSpots?: Omit<BlindSpot, 'file'>[];
  /** See `CompileError`. */
  errors?: [offset: number, message: string][];
  /** This and what follows are given only if references are asked for. */
  definitions?: [
    line: number,
    column: number,
    spelling: string,
    name: string,
    kind: DefinitionKind,
    isLocal: boolean,
    overrides?: Target[],
  ][];
  /** Each distinct answer once. */
  answers?: HelperAnswer[];
  uses?: [
    line: number,
    column: number,
    name: string,
    container: string | null,
    role: Role,
    indexOfAnswer: number,
  ][];
}

type Places = Map<string, Map<number, Definition[]>>;

// No line of a source within the size limit is this long.
const placeKey = (line: number, column: number): number =>
  line === 0 ? 0 : line * 2 ** 26 + column;

function definitionsOf({ file, definitions = [] }: FileFacts, moduleName: string): Definition[] {
  const own = { id: '', file, line: 1, column: 1, name: moduleName, spelling: '' };
  return [
    { ...own, kind: 'module', isLocal: false },
    ...definitions.map(([line, column, spelling, name, kind, isLocal]) => {
      return { id: '', file, line, column, name, spelling, kind, isLocal };
    }),
  ];
}

const definitionsAt = (places: Places, targets: readonly Target[]): Definition[] =>
  targets.flatMap(([file, line, column, name]) => {
    const here = places.get(file)?.get(placeKey(line, column));
    return here?.findLast((one) => name === undefined || one.name === name) ?? [];
  });

function toAnswer(
  file: string,
  given: HelperAnswer,
  places: Places,
  basis: Resolved['basis'],
): Answer {
  if (given === 'external') return EXTERNAL;
  if (typeof given === 'string') return { reason: given };
  const targets = definitionsAt(places, given.targets);
  if (targets.length === 0)
    return { reason: given.targets.some(([other]) => places.has(other)) ? 'member' : 'excluded' };
  const via = (given.via ?? []).map(([line, column, name]) => ({ file, line, column, name }));
  return { targets, via, basis };
}

function joinNames(
  all: readonly FileFacts[],
  { moduleName, basis = 'compiler' }: Joining,
): NameIndex {
  const places: Places = new Map();
  const files = all.map((facts): FileNames => {
    const definitions = definitionsOf(facts, moduleName(facts.file));
    places.set(
      facts.file,
      groupBy(definitions, (one) => (one.spelling ? placeKey(one.line, one.column) : 0)),
    );
    return { file: facts.file, definitions, uses: [] };
  });
  for (const [index, { file, definitions = [], answers = [], uses = [] }] of all.entries()) {
    const names = files[index]!;
    for (const [at, row] of definitions.entries()) {
      const bases = row[6] && definitionsAt(places, row[6]);
      if (bases?.length) names.definitions[at + 1]!.overrides = bases;
    }
    const joined = answers.map((one) => toAnswer(file, one, places, basis));
    names.uses = uses.map(([line, column, name, container, role, at]) => {
      return { line, column, name, container, role, answer: joined[at]! };
    });
  }
  return indexNames(files);
}

/** A path as a glob, for a blind spot's `targets`. A sign that means something in one matches any. */
export const globOf = (path: string): string => path.replace(/[\\*?[\]{}()!+@|]/g, '?');

export interface Joining {
  /** The files of the graph, sorted. What is said of others, or leads to them, is left out. */
  nodes: string[];
  provenances: readonly Provenance[];
  /** The toolchain's name, for a syntax error. */
  compiler: string;
  wantsNames: boolean;
  /** The `name` of a file's own definition. */
  moduleName: (file: string) => string;
  /** Default: `compiler`. */
  basis?: Resolved['basis'];
}

/** Throws a `ParseError` for the nodes that do not parse, unless `allowUnparsed` covers them. */
export function joinFacts(
  sources: Sources,
  said: readonly FileFacts[],
  joining: Joining,
): Omit<Derivation, 'insight' | 'warnings'> {
  const { nodes, provenances, compiler, wantsNames } = joining;
  const byFile = new Map(said.map((facts) => [facts.file, facts]));
  const isNode = new Set(nodes);
  const all = nodes.flatMap((file) => byFile.get(file) ?? []);
  const problems = all.flatMap(({ file, problems = [] }) =>
    problems.map(([line, message]) => ({ file, line, message })),
  );
  const unparsed = excuseUnparsed(sources, problems, compiler);
  const edges = all.flatMap(({ file, mentions = [] }) => {
    const sites = mentions
      .filter(([target]) => isNode.has(target))
      .map(([target, line, container, provenance]) => ({ target, line, container, provenance }));
    return collectEdges(file, sites, provenances);
  });
  const placed = <Note>(
    notesOf: (facts: FileFacts) => Note[] | undefined,
  ): (Note & { file: string })[] =>
    all.flatMap((facts) => (notesOf(facts) ?? []).map((note) => ({ file: facts.file, ...note })));
  const parsed = all.filter(({ problems }) => !problems?.length);
  return {
    files: nodes,
    edges,
    diagnostics: [...placed((facts) => facts.diagnostics), ...unparsed],
    blindSpots: placed((facts) => facts.blindSpots),
    compileErrors: placed(({ errors }) =>
      errors?.map(([offset, message]) => ({ offset, message })),
    ),
    references: wantsNames ? joinNames(parsed, joining) : undefined,
  };
}
