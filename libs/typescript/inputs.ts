import { isWithin } from '../fixture/index.js';
import { hasExtension, selectedBy, type LanguageInputs, type Sources } from '../runner/index.js';
import { EXTENSIONS } from './extensions.js';
import { isPnpmWorkspace, Packages } from './packages.js';
import { Projects, rootConfigs } from './projects.js';
import { Tree } from './tree.js';

/** Every config that deriving will read. Only one that names others needs the compiler for that. */
export function configInputs(sources: Sources): LanguageInputs {
  const { files } = sources.listing;
  const tree = new Tree(sources);
  const texts = [...rootConfigs(sources, tree), ...files.filter(isPnpmWorkspace)].map((file) =>
    tree.readConfig(tree.absolute(file)),
  );
  if (texts.some((text) => /extends|references|\\u/.test(text ?? ''))) {
    const projects = new Projects(sources, tree, new Packages(sources, tree));
    const nodes = files
      .filter((file) => hasExtension(file, EXTENSIONS))
      .filter(selectedBy(sources));
    for (const file of nodes) projects.of(file);
  }
  return {
    choice: null,
    choiceFiles: [...tree.configsSought].filter(
      (path) => isWithin(sources.workspaceRoot, path) && !path.includes('/node_modules/'),
    ),
    namedFiles: [],
    configs: tree.configsRead,
  };
}
