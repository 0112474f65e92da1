import { isWithin } from '../../files/index.js';
import { hasExtension, selectFiles, type LanguageInputs } from '../../language/index.js';
import { InputError } from '../../model/index.js';
import { Aliases } from './aliases.js';
import { componentCompilers, FRAMEWORKS } from './components/compilers.js';
import { endingsRead, EXTENSIONS } from './extensions.js';
import { isPnpmWorkspace, Packages } from './packages.js';
import { Projects, rootConfigs } from './projects.js';
import type { TypeScriptSources } from './settings.js';
import { Tree } from './tree.js';

/** Reads every config that deriving will. Only one that names others needs the compiler for that. */
export function readConfigs(sources: TypeScriptSources, tree: Tree): Projects | undefined {
  const { files } = sources.listing;
  const texts = [...rootConfigs(sources, tree), ...files.filter(isPnpmWorkspace)].map((file) =>
    tree.readConfig(tree.absolute(file)),
  );
  if (!texts.some((text) => /extends|references|\\u/.test(text ?? ''))) return undefined;
  const projects = new Projects(sources, tree, new Packages(sources, tree));
  for (const file of selectFiles(sources, endingsRead(sources))) projects.of(file);
  // An excluded file is read for its types if it is imported. Its config may be broken, though.
  for (const file of files.filter((one) => hasExtension(one, EXTENSIONS))) {
    try {
      projects.of(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return projects;
}

export function configInputs(sources: TypeScriptSources): LanguageInputs {
  const tree = new Tree(sources);
  readConfigs(sources, tree);
  // It throws for an alias that names nothing, which no hashed file need show.
  new Aliases(sources);
  const compilers = componentCompilers(sources);
  // What a pinned source holds is not known before it is fetched.
  const isOpen = sources.config.source && sources.config.embeddedSources;
  return {
    choice: compilers.length > 0 ? compilers.map(({ manifest }) => manifest) : null,
    packages: (isOpen ? FRAMEWORKS : compilers.map(({ framework }) => framework)).map(
      (one) => one.packageName,
    ),
    choiceFiles: [...tree.configsSought].filter(
      (path) => isWithin(sources.workspaceRoot, path) && !path.includes('/node_modules/'),
    ),
    configs: tree.configsRead,
  };
}

/** The files beyond the sources that an import can lead to. */
export function sensedFiles(sources: TypeScriptSources): string[] {
  return [...new Tree(sources).others];
}
