import * as z from 'zod';
import { digestBytes, displayPath, type ParseCache } from '../../files/index.js';
import {
  measureSource,
  readSource,
  type CompilerOptions,
  type Sources,
  type SyntaxProblem,
} from '../../language/index.js';
import { remember } from '../../model/index.js';
import { isNotebook, isPackageFile } from './edges/layout.js';
import { unreadable, type Unreadable } from './helper/answers.js';
import type { HelperPool, Request } from './helper/pool.js';

export interface SourceFile {
  file: string;
  size: number;
  /** Absent when there is no cache to look it up in. */
  digest?: string;
}

export interface Scanner {
  pool: HelperPool;
  cache?: ParseCache;
  /** The interpreter's version and the helper's, which every answer depends on. */
  salt: string;
  onProgress?: CompilerOptions['onProgress'];
}

/** One thing that the helper can read from a file. */
export interface Reading<Scan> {
  op: string;
  schema: z.ZodType<Scan>;
}

// What a request costs beyond its source, counted in bytes of source.
const REQUEST_WEIGHT = 512;

// One buffer for all files spares the garbage collector.
const SCRATCH = Buffer.allocUnsafeSlow(1024 * 1024);

/** A cached answer is found by content alone. A size and a time can stay the same through an edit. */
export function surveyFiles(
  sources: Sources,
  files: readonly string[],
  cache: ParseCache | undefined,
): SourceFile[] {
  if (!cache || cache.isEmpty())
    return files.map((file) => ({ file, size: measureSource(sources, file) }));
  return files.map((file) => {
    const bytes = readSource(sources, file, SCRATCH);
    return { file, size: bytes.length, digest: digestBytes(bytes) };
  });
}

/** What the helper is told of a file's name. */
const traitsOf = (file: string): Record<string, boolean> => ({
  isPackage: isPackageFile(file),
  isNotebook: isNotebook(file),
  isStub: file.endsWith('.pyi'),
});

const keyOf = (salt: string, file: string, digest: string): string =>
  digestBytes(`${salt} ${Object.values(traitsOf(file)).join()} ${digest}`);

/** What the cache has from an earlier reading of a file. */
export function storedFor<Scan>(
  { file, digest }: SourceFile,
  { cache, salt }: Scanner,
  op: string,
): Scan | Unreadable | undefined {
  const answer = digest && cache?.read(keyOf(salt + op, file, digest));
  return answer ? (answer as { result: Scan | Unreadable }).result : undefined;
}

/** The digest is of the bytes that the helper read. */
const answerOf = <Result>(
  result: z.ZodType<Result>,
): z.ZodType<{ digest: string; result: Result }> => z.object({ digest: z.string(), result });

const anyAnswer = answerOf(z.custom<never>((value) => typeof value === 'object' && value !== null));

const wholeAnswers = new WeakMap<z.ZodType, z.ZodType>();

/** The helper's answer for each file, from the cache where it is there. */
export async function scanFiles<Scan extends object>(
  sources: Sources,
  files: readonly SourceFile[],
  scanner: Scanner,
  { op, schema }: Reading<Scan>,
): Promise<Map<string, Scan | Unreadable>> {
  const { pool, cache, salt, onProgress } = scanner;
  const answers = new Map<string, Scan | Unreadable>();
  const misses: SourceFile[] = [];
  for (const one of files) {
    const stored = storedFor<Scan>(one, scanner, op);
    if (stored) answers.set(one.file, stored);
    else misses.push(one);
  }
  onProgress?.({ added: misses.length });
  // Largest first, so that no helper is left alone with a big file at the end.
  misses.sort((left, right) => right.size - left.size);
  type Answer = { digest: string; result: Scan | Unreadable };
  const whole = remember(wholeAnswers, schema, () => answerOf(z.union([schema, unreadable])));
  const requests = misses.map(({ file, size }, index): Request<Answer> => {
    const path = sources.listing.locate(file);
    return {
      message: { op, path, ...traitsOf(file) },
      activity: () => `while reading ${displayPath(path)}`,
      timeoutSeconds: sources.limits.timeoutSeconds,
      weight: size + REQUEST_WEIGHT,
      // The helper is our own, so one answer shows whether it fits this code.
      schema: index === 0 ? (whole as z.ZodType<Answer>) : anyAnswer,
      take({ digest, result }, line) {
        // The file may have changed since it was looked up. Running out of memory is the machine's doing.
        if (!('exhausted' in result)) cache?.writeJson(keyOf(salt + op, file, digest), line);
        answers.set(file, result);
        onProgress?.({ done: 1 });
      },
    };
  });
  await pool.askEach(requests);
  return answers;
}

/** In the order of `files`. */
export function splitResults<Scan extends object>(
  files: readonly string[],
  results: ReadonlyMap<string, Scan | Unreadable>,
): { scans: Map<string, Scan>; problems: SyntaxProblem[] } {
  const scans = new Map<string, Scan>();
  const problems: SyntaxProblem[] = [];
  for (const file of files) {
    const result = results.get(file)!;
    if ('syntaxError' in result) problems.push({ file, ...result.syntaxError });
    else if ('exhausted' in result)
      problems.push({ file, line: 1, message: `too deeply nested (${result.exhausted})` });
    else scans.set(file, result);
  }
  return { scans, problems };
}
