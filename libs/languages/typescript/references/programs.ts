// The programs that are asked about names. Unlike those for the emit, they have the real options.
import type ts from 'typescript';
import { groupBy } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { createProgram } from '../create-program.js';
import type { Project } from '../projects.js';
import { isFelt, sharePrograms, type Plan } from '../shared-programs.js';
import type { Fixture } from './fixture.js';
import { LIBRARY_FOLDER, libraryAt } from './libraries.js';
import { asModule, findClashes } from './scripts.js';
import type { Trees } from './trees.js';

const is = loadCompiler();

const FROM_THE_LISTING: ts.CompilerOptions = {
  // The files are listed in full, since following a long chain of imports would use up the stack.
  noResolve: true,
  types: [],
  libReplacement: false,
  importHelpers: false,
  noEmit: true,
};

/** Each of its files comes after those that it needs, so that the checker meets no long chain. */
/** What a project's config brings in, by `files`, `include` and `types`. */
function rootsOf({ files, options }: Project, { tree, resolver }: Fixture): string[] {
  const config = tree.relative((options.configFilePath as string | undefined) ?? '');
  const types = (config === undefined ? [] : (options.types ?? [])).map((fileName) =>
    resolver.resolveTypes({ fileName }, config!),
  );
  return [...[...files].map((path) => tree.relative(path)), ...types].filter(
    (file) => file !== undefined,
  );
}

/** The files that a config leaves out get a second program, so that it never sees their globals. */
function* eachProject(fixture: Fixture, trees: Trees): Generator<Plan> {
  const bound = fixture.parsed.filter(({ isUnbound }) => !isUnbound).map(({ file }) => file);
  for (const [project, members] of groupBy(bound, (file) => fixture.projects.of(file))) {
    const included = trees.withNeeded(rootsOf(project, fixture));
    const [waiting, known] = [new Set(members), new Set(included)];
    const isWhole = members.every((file) => known.has(file));
    const all = isWhole ? [] : trees.withNeeded([...included, ...members]);
    yield* [included, all]
      .map((files) => ({
        options: project.options,
        files,
        own: files.filter((file) => waiting.delete(file)),
      }))
      .filter(({ own }) => own.length > 0);
  }
}

export const planPrograms = (fixture: Fixture, trees: Trees): Plan[] =>
  sharePrograms(eachProject(fixture, trees), (file) => isFelt(trees.of(file)!));

function makeChecker(
  sources: readonly ts.SourceFile[],
  options: ts.CompilerOptions,
  trees: Trees,
): ts.TypeChecker {
  const byPath = new Map(sources.map((source) => [source.fileName, source]));
  const resolve = (
    name: ts.StringLiteralLike,
    from: ts.SourceFile,
  ): ts.ResolvedModuleFull | undefined => {
    const { read } = trees.targetsOf(name, from);
    const target = read === undefined ? undefined : trees.of(read);
    return target && { resolvedFileName: target.fileName, extension: is.Extension.Ts };
  };
  const host: ts.CompilerHost = {
    getSourceFile: (path) => byPath.get(path) ?? libraryAt(path),
    fileExists: (path) => byPath.has(path),
    readFile: () => undefined,
    writeFile: () => {},
    resolveModuleNameLiterals: (names, _path, _project, _options, from) =>
      names.map((name) => ({ resolvedModule: resolve(name, from) })),
    getCurrentDirectory: () => '/',
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: (own) => `${LIBRARY_FOLDER}/${is.getDefaultLibFileName(own)}`,
    getCanonicalFileName: String,
    getNewLine: () => '\n',
    useCaseSensitiveFileNames: () => true,
  };
  return createProgram(sources, { ...options, ...FROM_THE_LISTING }, host).getTypeChecker();
}

/** Gives `work` a new checker, the tree that it has for each file, and the globals that clash. */
export function withChecker<Result>(
  { files, options }: Plan,
  trees: Trees,
  work: (
    checker: ts.TypeChecker,
    sources: ReadonlyMap<string, ts.SourceFile>,
    clashing: ReadonlySet<string>,
  ) => Result,
): Result {
  const sources = new Map(files.map((file) => [file, trees.of(file)!]));
  const checker = makeChecker([...sources.values()], options, trees);
  const { scripts, names } = findClashes([...sources.values()], checker);
  if (scripts.size === 0) return work(checker, sources, names);
  for (const source of scripts)
    sources.set(trees.fileOf(source)!, asModule(source, options, names));
  return work(makeChecker([...sources.values()], options, trees), sources, names);
}
