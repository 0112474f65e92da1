// What the helper is asked about a fixture, and the derivation that its answer gives.
import {
  compareVersions,
  globOf,
  joinFacts,
  PROVENANCES,
  type FileFacts,
  type Toolchain,
} from '../../language/bridge/index.js';
import { measureSource, selectedBy, type Derivation } from '../../language/index.js';
import { compareText, folderOf, type BlindSpot, type Diagnostic } from '../../model/index.js';
import { insightInto } from './insight.js';
import { embeddableFiles, type Layout } from './layout.js';
import { directivesOf } from './manifests.js';
import type { Module } from './modules.js';
import { platformOf, type GoSources } from './settings.js';

export interface GoFacts extends FileFacts {
  /** `folders` has those that a lacking edge may lead to. */
  blindSpots?: (Omit<BlindSpot, 'file'> & { folders: string[] })[];
  /** The import path, for a file that importers see. */
  package?: string;
}

export interface Question {
  sources: GoSources;
  layout: Layout;
  toolchain: Toolchain;
  wantsNames: boolean;
}

/** The version of the language that a go.mod asks for. The go command has the same default. */
function languageOf({ manifest }: Module): { version: string; line: number } | undefined {
  if (!manifest) return undefined;
  const [{ words, line } = { words: ['1.16'], line: 1 }] = directivesOf(manifest, 'go');
  return { version: /^\d+\.\d+/.exec(words[0]!)![0], line };
}

const isTooNew = (module: Module, { version }: Toolchain): boolean =>
  compareVersions(languageOf(module)?.version ?? '1', version) > 0;

/** The helper's protocol.go describes it. */
export function requestFor({ sources, layout, toolchain, wantsNames }: Question): string {
  const isSelected = selectedBy(sources);
  return JSON.stringify({
    platform: { ...platformOf(sources.config), goroot: toolchain.home },
    modules: layout.modules.map((module) => {
      const { folder, path, roots, required, vendor, manifest } = module;
      const language = isTooNew(module, toolchain) ? undefined : languageOf(module);
      const goVersion = language && `go${language.version}`;
      return { folder, path, roots, required, vendor, goVersion, isImplied: !manifest };
    }),
    folders: layout.folders.map((folder) => ({
      ...folder,
      files: folder.files.map((name) => {
        if (isSelected(name) && !folder.isVendored) measureSource(sources, name);
        return { name, path: sources.listing.locate(name), isSelected: isSelected(name) };
      }),
    })),
    dataFiles: embeddableFiles(sources),
    wantsNames,
    wantsErrors: sources.isPartial,
  });
}

function versionNotes({ layout, toolchain }: Question): Diagnostic[] {
  return layout.modules
    .filter((module) => isTooNew(module, toolchain))
    .map((module) => {
      const { version, line } = languageOf(module)!;
      const message = `It asks for Go ${version}, and is read with ${toolchain.name}, which may not know all that it uses.`;
      return { kind: 'newer-go', file: module.manifest!.file, line, message };
    });
}

export function toDerivation(question: Question, said: readonly GoFacts[]): Derivation {
  const { sources, layout, toolchain, wantsNames } = question;
  const goFiles = new Set(layout.folders.flatMap(({ files }) => files));
  const embedded = said.flatMap(({ mentions = [] }) =>
    mentions.flatMap(([target]) => (goFiles.has(target) ? [] : target)),
  );
  const packages = new Map(said.flatMap((one) => (one.package ? [[one.file, one.package]] : [])));
  const facts = said.map((one) => ({
    ...one,
    blindSpots: one.blindSpots?.map(({ folders, ...spot }) => {
      return { ...spot, targets: folders.map((folder) => `${globOf(folder)}*.go`) };
    }),
  }));
  const joined = joinFacts(sources, facts, {
    nodes: [...new Set([...said.map(({ file }) => file), ...embedded])].sort(compareText),
    provenances: PROVENANCES,
    compiler: toolchain.name,
    wantsNames,
    moduleName: (file) => packages.get(file) ?? (folderOf(file).slice(0, -1) || '.'),
  });
  const notes = versionNotes(question);
  return {
    ...joined,
    diagnostics: [...joined.diagnostics, ...notes],
    warnings: notes.map(({ file, message }) => `${file}: ${message}`),
    insight: () => insightInto(packages, joined.edges),
  };
}
