import { isWithin } from '../../files/index.js';
import { hasExtension, selectedBy, type LanguageInputs } from '../../language/index.js';
import { EXTENSIONS } from './extensions.js';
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
  const nodes = files.filter((file) => hasExtension(file, EXTENSIONS)).filter(selectedBy(sources));
  for (const file of nodes) projects.of(file);
  return projects;
}

export function configInputs(sources: TypeScriptSources): LanguageInputs {
  const tree = new Tree(sources);
  readConfigs(sources, tree);
  return {
    choice: null,
    choiceFiles: [...tree.configsSought].filter(
      (path) => isWithin(sources.workspaceRoot, path) && !path.includes('/node_modules/'),
    ),
    configs: tree.configsRead,
  };
}
