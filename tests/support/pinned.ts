import { makeRepository } from './commands.js';
import { makeFolder, type Files } from './folders.js';

/** A local repository, and the `source` of a config that pins its first commit. */
export async function makeUpstream(files: Files = { 'a.py': 'import b\n', 'b.py': '' }) {
  const folder = makeFolder(files);
  return { folder, source: { git: `file://${folder}`, commit: await makeRepository(folder) } };
}
