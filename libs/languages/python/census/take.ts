import * as z from 'zod';
import { relativePath } from '../../../files/index.js';
import type { Census, StateWrite } from '../../../language/index.js';
import { normalizePath } from '../../../model/index.js';
import type { Layout } from '../edges/layout.js';
import type { FileScan } from '../helper/answers.js';
import {
  scanFiles,
  splitResults,
  storedFor,
  type Reading,
  type Scanner,
  type SourceFile,
} from '../scan.js';
import type { PythonSources } from '../settings.js';
import { fixFor, isTestPath, STATE_KINDS, storedFixFor } from './advice.js';

const write = z.object({
  line: z.number(),
  container: z.string().nullable(),
  kind: z.enum(STATE_KINDS),
  form: z.string(),
  place: z.enum(['module', 'function', 'wide-fixture']),
  /** It is in a `finally`. */
  restores: z.boolean(),
  /** The keys that it assigns. `null` is one that is unknown, or any other change. */
  keys: z.array(z.string().nullable()),
  /** What is added to `sys.path`, as a way from the file itself. */
  path: z.string().nullable(),
});

const READING: Reading<{ writes: z.output<typeof write>[]; hasTests: boolean }> = {
  op: 'census',
  schema: z.object({ writes: z.array(write), hasTests: z.boolean() }),
};

export async function takeCensus(
  sources: PythonSources,
  layout: Layout,
  files: readonly SourceFile[],
  scanner: Scanner,
): Promise<Census> {
  // What `graph` has read of a file tells if it parses, and if it can have a write.
  const toRead = files.filter((one) => {
    const scan = storedFor<FileScan>(one, scanner, 'scan');
    return !scan || !('imports' in scan) || scan.mayWrite;
  });
  const { scans, problems } = splitResults(
    toRead.map(({ file }) => file),
    await scanFiles(sources, toRead, scanner, READING),
  );
  const roots = layout.roots.map(normalizePath);
  const blockOf = ({ container, kind }: z.output<typeof write>): string => `${container}\0${kind}`;
  const folder = relativePath(sources.workspaceRoot, sources.root);
  const writes = [...scans].flatMap(([file, own]) => {
    const isTest = own.hasTests || isTestPath(`${folder}/${file}`);
    const restored = new Set(own.writes.filter(({ restores }) => restores).map(blockOf));
    return own.writes.map((one): StateWrite => {
      const { line, container, kind, form, place, keys, path } = one;
      const circumstances = {
        kind,
        place,
        addsRoot: path !== null && roots.includes(normalizePath(`${file}/${path}`)),
        isRestored: restored.has(blockOf(one)),
        isTest,
      };
      const [fix, storedFix] = [fixFor(circumstances), storedFixFor(circumstances)];
      const areKnown = kind === 'os.environ' && keys.every((key) => key !== null);
      const variables = areKnown ? keys : undefined;
      return { file, line, container, kind, form, fix, storedFix, variables };
    });
  });
  return { files: layout.nodes, writes, problems };
}
