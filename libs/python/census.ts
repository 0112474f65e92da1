import * as z from 'zod';
import { STATE_KINDS } from '../fixture/index.js';
import { normalizePath } from '../graph/index.js';
import type { Census, Sources, StateWrite } from '../runner/index.js';
import type { Layout } from './edges/layout.js';
import { scanFiles, splitResults, type Reading, type Scanner, type SourceFile } from './scan.js';

const write = z.object({
  line: z.number(),
  container: z.string().nullable(),
  kind: z.enum(STATE_KINDS),
  form: z.string(),
  place: z.enum(['module', 'function', 'wide-fixture']),
  restores: z.boolean(),
  keys: z.array(z.string().nullable()),
  /** What is added to `sys.path`, as a way from the file itself. */
  path: z.string().nullable(),
});

const READING: Reading<{ writes: z.output<typeof write>[] }> = {
  op: 'census',
  schema: z.object({ writes: z.array(write) }),
};

export async function takeCensus(
  sources: Sources,
  layout: Layout,
  files: readonly SourceFile[],
  scanner: Scanner,
): Promise<Census> {
  const { facts, problems } = splitResults(
    layout.nodes,
    await scanFiles(sources, files, scanner, READING),
  );
  const roots = layout.roots.map(normalizePath);
  const writes = [...facts].flatMap(([file, own]) =>
    own.writes.map(({ path, ...rest }): StateWrite => ({
      ...rest,
      file,
      addsRoot: path !== null && roots.includes(normalizePath(`${file}/${path}`)),
    })),
  );
  return { files: layout.nodes, writes, problems };
}
