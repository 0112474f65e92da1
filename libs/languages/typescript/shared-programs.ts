// A program holds all that its project leads to, so a long row of projects would take quadratic
// time. Projects whose files would be told the same answers share one program instead.
import type ts from 'typescript';
import { remember } from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { isJavaScript } from './extensions.js';

const is = loadCompiler();

/** They say where files are found or written. A program is given its files, and writes none. */
const PLACES = new Set([
  'baseUrl',
  'configFilePath',
  'declarationDir',
  'outDir',
  'paths',
  'pathsBasePath',
  'rootDir',
  'rootDirs',
  'tsBuildInfoFile',
  'typeRoots',
  'types',
]);

/** A checker keeps all that it has worked out, so one for every file could use up the memory. */
const MOST_FILES = 2000;

const reachesOut = (statement: ts.Statement): boolean =>
  is.isNamespaceExportDeclaration(statement) ||
  (is.isModuleDeclaration(statement) &&
    (is.isStringLiteral(statement.name) || statement.name.text === 'global'));

const verdicts = new WeakMap<ts.SourceFile, boolean>();

/** Whether a file can change what a name means in one that does not import it. */
export function isFelt(source: ts.SourceFile): boolean {
  return remember(verdicts, source, () => {
    const { fileName, statements, libReferenceDirectives } = source;
    if (fileName.endsWith('.json')) return false;
    // In JavaScript a mere assignment can declare a global.
    if (isJavaScript(fileName) || !is.isExternalModule(source)) return true;
    return libReferenceDirectives.length > 0 || statements.some(reachesOut);
  });
}

/** What one program holds. */
export interface Plan {
  options: ts.CompilerOptions;
  files: string[];
  /** Those that it answers for. */
  own: string[];
}

/** The options that can change what a program makes of its files. */
export const optionsThatMatter = (options: ts.CompilerOptions): [string, unknown][] =>
  Object.entries(options).filter(([name]) => !PLACES.has(name));

/** Joins the plans that have the same options and the same globals. Files keep their order. */
export function sharePrograms(plans: Iterable<Plan>, isShared: (file: string) => boolean): Plan[] {
  type Joined = Omit<Plan, 'files'> & { files: Set<string> };
  const all: Joined[] = [];
  const open = new Map<string, Joined>();
  for (const { options, files, own } of plans) {
    const key = JSON.stringify([optionsThatMatter(options), files.filter(isShared)]);
    let joined = open.get(key);
    if (!joined || joined.own.length + own.length > MOST_FILES) {
      joined = { options, files: new Set(), own: [] };
      all.push(joined);
      open.set(key, joined);
    }
    for (const file of files) joined.files.add(file);
    for (const file of own) joined.own.push(file);
  }
  return all.map((one) => ({ ...one, files: [...one.files] }));
}
