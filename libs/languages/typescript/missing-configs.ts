// A config that is not there is a blind spot. Any other problem with a config is an error.
import type ts from 'typescript';
import { displayPath } from '../../files/index.js';
import type { Sources } from '../../language/index.js';
import {
  folderOf,
  foldersOutward,
  groupBy,
  InputError,
  type BlindSpot,
} from '../../model/index.js';
import { loadCompiler } from './compiler.js';
import { isRelative } from './specifiers.js';
import { pathFrom, type Tree } from './tree.js';

const FILE_NOT_FOUND = new Set([5083, 6053]);
// An unknown option, or a config that includes no file. Neither changes what a name resolves to.
const HARMLESS = new Set([5023, 5025, 18002, 18003]);

function toSpot(file: string, line: number, verb: string, name: string): BlindSpot {
  const remedy = isRelative(name) ? 'Generate it' : 'Install it';
  const message = `It ${verb} "${name}", which was not found, so its settings are left out. ${remedy}, or put the names that it maps in "aliases" and add "${name}" to "allowUnread".`;
  return { kind: 'missing-config', file, line, message, name, targets: [] };
}

/** What the config in `config` extends or refers to in vain. It throws for any other problem. */
export function missingFrom(
  { listing }: Sources,
  tree: Tree,
  config: string,
  parsed: ts.ParsedCommandLine,
): BlindSpot[] {
  const compiler = loadCompiler();
  // The compiler gives some names as they are written, and some as absolute paths.
  const asWritten = (name: string, file: string): string =>
    /^([A-Za-z]:)?\//.test(name) ? pathFrom(tree.absolute(folderOf(file)), name) : name;

  const extended = compiler
    .getConfigFileParsingDiagnostics(parsed)
    .filter(({ code }) => !HARMLESS.has(code))
    .map(({ code, file, start = 0, messageText }) => {
      const own = file && tree.relative(file.fileName);
      const line = file ? file.getLineAndCharacterOfPosition(start).line + 1 : 1;
      const said = compiler.flattenDiagnosticMessageText(messageText, ' ');
      if (FILE_NOT_FOUND.has(code)) {
        const name = asWritten(/'(.*)'/.exec(said)?.[1] ?? '', own ?? config);
        return toSpot(own ?? config, own ? line : 1, 'extends', name);
      }
      const place =
        own === undefined ? (file?.fileName ?? listing.locate(config)) : listing.locate(own);
      const remedy =
        folderOf(config) &&
        ` Mend it, or add "${folderOf(config)}**" to "exclude" in oracle.config.json.`;
      throw new InputError(`${displayPath(place)}:${line}: ${said}${remedy}`);
    });
  const referenced = (parsed.projectReferences ?? [])
    .map((one) => compiler.resolveProjectReferencePath(one))
    .filter((path) => tree.relative(path) !== undefined && !tree.findConfig(path))
    .map((path) => toSpot(config, 1, 'refers to', asWritten(path, config)));
  return [...extended, ...referenced];
}

/** Each spot once, with the outermost folders of its files as its sources. */
export function withFolders(
  each: readonly { spot: BlindSpot; files: readonly string[] }[],
): BlindSpot[] {
  return [...groupBy(each, ({ spot }) => `${spot.file}\0${spot.name}`).values()].map((same) => {
    const folders = new Set(same.flatMap(({ files }) => files.map(folderOf)));
    const isOutermost = (folder: string): boolean =>
      foldersOutward(folder).findLast((outer) => folders.has(outer)) === folder;
    const sources = [...folders].filter(isOutermost).map((one) => one.slice(0, -1) || '.');
    return { ...same[0]!.spot, sources };
  });
}
