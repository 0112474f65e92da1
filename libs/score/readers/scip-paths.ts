// A SCIP index names its documents from its `project_root`, which need not be the fixture.
import { InputError, leavesFolder, normalizePath } from '../../model/index.js';
import { OUTPUT } from './json.js';
import { toPath, type FixturePaths, type ToFile } from './paths.js';

/** Some indexers write a plain path, or leave out the escapes of a URI. */
function folderOf(projectRoot: string): string {
  try {
    return normalizePath(toPath(projectRoot));
  } catch {
    return normalizePath(projectRoot.replace(/^file:\/*/i, '/'));
  }
}

/** A stored index was made elsewhere. The end of its root may still be a folder of the fixture. */
function movedFolder(root: string, documents: readonly string[], paths: FixturePaths): string {
  const parts = root.split('/').filter(Boolean);
  const choices = ['.', ...parts.map((_, index) => parts.slice(index).join('/'))].map((folder) => ({
    folder,
    found: documents.filter((path) => paths.files.has(paths.toFile(`${folder}/${path}`))).length,
  }));
  const [best, next] = choices.sort((left, right) => right.found - left.found);
  if (best!.found === 0 || best!.found !== next?.found) return best!.folder;
  throw new InputError(
    `${OUTPUT} has the project root ${root}, which is not in the fixture, and its files fit both "${best!.folder}" and "${next.folder}". Make the index again, in this fixture.`,
  );
}

/** Gives the fixture's file for a document's `relative_path`. */
export function documentFiles(
  projectRoot: string,
  documents: readonly string[],
  paths: FixturePaths,
): ToFile {
  const from =
    (folder: string): ToFile =>
    (path) =>
      paths.toFile(/^(file:|[a-z]:)?[/\\]/i.test(path) ? path : `${folder}/${path}`);
  const root = folderOf(projectRoot);
  const isHere = documents.some((path) => !leavesFolder(from(root)(path)));
  return from(isHere ? root : movedFolder(root, documents, paths));
}
