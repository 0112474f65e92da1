// Gradle's scripts are programs, and are never run. Only what they say in so many words is read.
import { decodeLeniently, readBytes } from '../../files/index.js';
import { folderAt, folderOf, foldersOutward } from '../../model/index.js';
import { conventional, type Dependency, type Project } from './project.js';
import type { JavaSources } from './settings.js';

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[,[(]\s*|[^]/g;

/** Each statement of a script, after the heads of the blocks that it is in. */
function statementsOf({ listing }: JavaSources, file: string): string[] {
  const text = decodeLeniently(readBytes(listing.locate(file))).replace(/\r\n?/g, '\n');
  const statements: string[] = [];
  const heads: string[] = [];
  let current = '';
  for (const token of `${text}\n`.match(TOKEN) ?? []) {
    if (/^\/[/*]/.test(token)) continue;
    if (!/^[{};\n]$/.test(token)) {
      current += token;
      continue;
    }
    if (current.trim()) statements.push([...heads, current.trim()].join(' { '));
    if (token === '{') heads.push(current.trim());
    if (token === '}') heads.pop();
    current = '';
  }
  return statements;
}

const lastPart = (statement: string): string => statement.split(' { ').at(-1)!;

const textsIn = (code: string): string[] =>
  [...code.matchAll(/"([^"]*)"|'([^']*)'/g)].map((match) =>
    (match[1] ?? match[2]!).replace(/^\$\{?(project\.)?projectDir\}?/, '.'),
  );

/** A project's path, the same for `:shop:back-end` and for the accessor `shop.backEnd`. */
const keyOf = (path: string): string =>
  path
    .replace(/^:|[-_]/g, '')
    .replaceAll('.', ':')
    .toLowerCase();

/** The folder of each project that a settings script includes. */
function includedBy(sources: JavaSources, file: string): Map<string, string> {
  const folders = new Map([['', folderOf(file)]]);
  for (const statement of statementsOf(sources, file).map(lastPart)) {
    const [first = '', second] = textsIn(statement);
    const places = /^include\b/.test(statement)
      ? textsIn(statement).map((path) => [path, path.replace(/^:/, '').replaceAll(':', '/')])
      : second !== undefined && /^project\b.*\.projectDir\b/.test(statement)
        ? [[first, second.replace(/^\$\{?(root|settings)Dir\}?/, '.')]]
        : [];
    for (const [path, place] of places) {
      const folder = folderAt(folderOf(file), place!);
      if (folder !== undefined) folders.set(keyOf(path!), folder);
    }
  }
  return folders;
}

function rootsOf(folder: string, statements: readonly string[], set: string): string[] {
  const isAbout = new RegExp(
    `sourceSets\\b.*\\b${set}\\b.*\\bjava\\b.*?\\b(set)?srcDirs?\\b(.*)`,
    'is',
  );
  let roots = [`src/${set}/java`];
  for (const statement of statements) {
    const [, setter, rest] = isAbout.exec(statement) ?? [];
    if (rest === undefined || textsIn(rest).length === 0) continue;
    roots = [...(setter || /^\s*=/.test(rest) ? [] : roots), ...textsIn(rest)];
  }
  return roots.flatMap((path) => folderAt(folder, path) ?? []);
}

function dependenciesOf(statements: readonly string[], build: Map<string, string>): Dependency[] {
  return statements
    .filter((statement) => /\bdependencies \{ /.test(statement))
    .map(lastPart)
    .flatMap((statement) =>
      [...statement.matchAll(/\bproject\s*\([^"')]*["']([^"']+)|\bprojects\.([\w.]+)/g)].flatMap(
        ([, path, accessor]) => {
          const folder = build.get(keyOf(path ?? accessor!));
          const isForTests = /^\W*\w*test/i.test(statement);
          const withTests = /\(.*\btest(Fixtures|Output|Artifacts)?\b/s.test(statement);
          return folder === undefined ? [] : [{ folder, isForTests, withTests }];
        },
      ),
    );
}

export function readGradleProjects(
  sources: JavaSources,
  scripts: readonly string[],
  settings: readonly string[],
): Project[] {
  const builds = new Map(settings.map((file) => [folderOf(file), includedBy(sources, file)]));
  const own = new Map(scripts.map((file) => [folderOf(file), statementsOf(sources, file)]));
  const included = [...builds.values()].flatMap((build) => [...build.values()]);
  return [...new Set([...own.keys(), ...included])].map((folder) => {
    const build =
      foldersOutward(folder).flatMap((one) => builds.get(one) ?? [])[0] ??
      new Map<string, string>();
    const shared = foldersOutward(folder)
      .slice(1)
      .flatMap((one) => own.get(one) ?? [])
      .filter((statement) => /^(sub|all)projects\b/.test(statement));
    const statements = [
      ...shared,
      ...(own.get(folder) ?? []).filter((statement) => !/^subprojects\b/.test(statement)),
    ];
    const encodings = statements.flatMap(
      (one) => /[cC]ompile.*\bencoding\s*[=(]?\s*["']([\w-]+)["']/.exec(one)?.[1] ?? [],
    );
    return {
      ...conventional(folder),
      mainRoots: rootsOf(folder, statements, 'main'),
      testRoots: rootsOf(folder, statements, 'test'),
      output: `${folder}build/`,
      encoding: encodings.at(-1),
      dependencies: dependenciesOf(statements, build),
    };
  });
}
