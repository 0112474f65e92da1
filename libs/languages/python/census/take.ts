import * as z from 'zod';
import type { Census, StateWrite } from '../../../language/index.js';
import { normalizePath } from '../../../model/index.js';
import type { Layout } from '../edges/layout.js';
import { scanFiles, splitResults, type Reading, type Scanner, type SourceFile } from '../scan.js';
import type { PythonSources } from '../settings.js';
import { fixFor, STATE_KINDS } from './advice.js';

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

const READING: Reading<{ writes: z.output<typeof write>[] }> = {
  op: 'census',
  schema: z.object({ writes: z.array(write) }),
};

export async function takeCensus(
  sources: PythonSources,
  layout: Layout,
  files: readonly SourceFile[],
  scanner: Scanner,
): Promise<Census> {
  const { scans, problems } = splitResults(
    layout.nodes,
    await scanFiles(sources, files, scanner, READING),
  );
  const roots = layout.roots.map(normalizePath);
  const blockOf = ({ container, kind }: z.output<typeof write>): string => `${container}\0${kind}`;
  const writes = [...scans].flatMap(([file, own]) => {
    const restored = new Set(own.writes.filter(({ restores }) => restores).map(blockOf));
    return own.writes.map((one): StateWrite => {
      const { line, container, kind, form, place, keys, path } = one;
      const fix = fixFor({
        kind,
        place,
        addsRoot: path !== null && roots.includes(normalizePath(`${file}/${path}`)),
        isRestored: restored.has(blockOf(one)),
      });
      const areKnown = kind === 'os.environ' && keys.every((key) => key !== null);
      return { file, line, container, kind, form, fix, variables: areKnown ? keys : undefined };
    });
  });
  return { files: layout.nodes, writes, problems };
}
