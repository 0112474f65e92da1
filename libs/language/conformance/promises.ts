// What a language promises beyond the right answer. Each check gives a sentence for each breach.
import { join } from 'node:path';
import { isSameValue, listFolder, readBytes } from '../../files/index.js';
import { amongFacts, groupBy, LINKS, serializeJson } from '../../model/index.js';
import { problemInOutline } from '../checks/index.js';
import {
  CONFIG_FILE,
  hasExtension,
  hashedEndings,
  ownSettings,
  parsedFilesOf,
  selectFiles,
  toGraph,
  type Derivation,
  type Sources,
} from '../index.js';
import type { Case } from './cases.js';
import type { Trial } from './trial.js';

export interface Derived {
  trial: Trial;
  files: Case['files'];
  sources: Sources;
  derivation: Derivation;
}

type Check = (derived: Derived) => Promise<string[]> | string[];

async function givesSameGraph(
  { trial, derivation }: Derived,
  files: Case['files'],
): Promise<boolean> {
  const other = await trial.withSources(files, (sources) => trial.derive(sources), {
    name: 'else where',
  });
  return isSameValue(toGraph(trial.language, other), toGraph(trial.language, derivation));
}

/** A graph that depends on more than is hashed would be served stale from a cache. */
const dependsOnHashedFilesAlone: Check = async (derived) => {
  const { trial, files, sources } = derived;
  if (!(await givesSameGraph(derived, files)))
    return [
      'The same files give another graph in another folder. No path, time or chance may enter it.',
    ];
  const { namedFiles = [], configs = new Map() } = await trial.language.inputs(sources);
  const { embedded = [], unread = [] } = trial.language.files;
  const named = [
    ...namedFiles,
    ...selectFiles(sources, [...embedded, ...unread]),
    ...((await trial.language.sensedFiles?.(sources)) ?? []),
  ];
  const endings = hashedEndings({ ...sources, language: trial.language });
  const hashed = Object.entries(files).flatMap(([file, content]): [string, string | Buffer][] => {
    const isRead = file === CONFIG_FILE || configs.has(join(sources.root, file));
    const isListed = sources.listing.files.includes(file) && hasExtension(file, endings);
    return isRead || isListed ? [[file, content]] : named.includes(file) ? [[file, '']] : [];
  });
  const isSame = await givesSameGraph(derived, Object.fromEntries(hashed)).catch(() => false);
  return isSame
    ? []
    : [
        'The graph depends on a file that is not hashed. Name it in "files.manifests" or in inputs().',
      ];
};

const namesNoPath: Check = async ({ trial, sources }) =>
  (await trial.compiler.identify(sources)).includes(sources.root)
    ? ['identify() holds a path, so no other checkout could share its results.']
    : [];

const sitesAreInTheirFiles: Check = async ({ trial, sources, derivation }) => {
  const problems: string[] = [];
  for (const [source, edges] of groupBy(derivation.edges, (edge) => edge.source)) {
    const sites = edges.flatMap((edge) => edge.sites);
    for (const [cell, own] of groupBy(sites, (site) => site.cell)) {
      const { length } = (await trial.compiler.readText(sources, source, cell)).split(/\r\n?|\n/);
      const stray = own.find(({ line }) => line > length);
      if (stray) problems.push(`${source} has a site on line ${stray.line}, past its end.`);
    }
  }
  return problems;
};

const statementsAreInOrder: Check = async ({ trial, sources, derivation }) => {
  const problems: string[] = [];
  for (const file of parsedFilesOf({ ...sources, language: trial.language }, derivation)) {
    const problem = problemInOutline(sources, file, await trial.compiler.outline(sources, file));
    if (problem) problems.push(problem);
  }
  return problems;
};

/** These throw if a value or a test is missing. */
const declarationsAreKept: Check = async ({
  trial: { language, compiler },
  sources,
  derivation,
}) => {
  await compiler.toolValues(sources, new Set(language.placeholders));
  derivation.insight();
  return [];
};

const someControlLinks: Check = async ({ trial, files, sources }) => {
  const controls = trial.language.shrinking?.controls?.(sources, '', '') ?? [];
  const config = {
    [CONFIG_FILE]: serializeJson(
      trial.language.shrinking?.fitConfig?.(sources) ?? ownSettings(trial.language, sources.config),
    ),
  };
  for (const { importer, imported } of controls) {
    const added = [importer, imported].map(({ file, text }) => [file, `${text}\n`] as const);
    const others = Object.entries(files).filter(
      ([file]) => !hasExtension(file, trial.language.files.extensions),
    );
    const all = { ...Object.fromEntries([...others, ...added]), ...config };
    const { edges } = await trial.withSources(all, (one) => trial.derive(one), { isPartial: true });
    if (edges.some(amongFacts(LINKS, [{ source: importer.file, target: imported.file }])))
      return [];
  }
  return controls.length > 0 ? ['No pair of files from shrinking.controls() gives an edge.'] : [];
};

const writesNothing: Check = ({ files, sources: { root } }) => {
  const now = listFolder(root, { folders: [], markers: [], entersHidden: true });
  const isAsGiven = (file: string): boolean =>
    Object.hasOwn(files, file) && readBytes(now.locate(file)).equals(Buffer.from(files[file]!));
  return [...new Set([...now.files, ...Object.keys(files)])]
    .filter((file) => !now.files.includes(file) || !isAsGiven(file))
    .map((file) => `${file} was written or removed. A language must leave the fixture as it is.`);
};

export const PROMISES: readonly Check[] = [
  dependsOnHashedFilesAlone,
  namesNoPath,
  sitesAreInTheirFiles,
  statementsAreInOrder,
  declarationsAreKept,
  someControlLinks,
  writesNothing,
];
