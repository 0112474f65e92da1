// What a tool printed or stored, as edges and references.
import { join } from 'node:path';
import { displayPath, isFile, readBytes } from '../files/index.js';
import { InputError, type Pair } from '../model/index.js';
import type { Subject } from '../oracle/index.js';
import { filesUnder } from './readers/paths.js';
import { readToolEdges, TOOL_FORMATS } from './readers/table.js';
import type { Answers, Asking } from './references/answers.js';
import { ToolError } from './tool-error.js';
import { formatOf, INFERRED_FILE, isScoredOn, printsEdges, type Tool } from './tools.js';

export interface ToolAnswer {
  links?: Pair[];
  answers?: Answers;
  /** A server had not been ready, and did not say so. */
  wasLate?: boolean;
}

export interface Output {
  bytes: Buffer;
  /** The folders that its paths may start with. */
  roots: string[];
  /** What to quote in an error. */
  printed: string;
}

function refuseStrangers(paths: readonly string[], files: ReadonlySet<string>): void {
  if (paths.length > 0 && !paths.some((path) => files.has(path)))
    throw new InputError(`no path in its output, such as "${paths[0]}", is a file of the fixture.`);
}

/** References are read only if there is an `asking`. */
export async function readAnswer(
  tool: Tool,
  { bytes, roots, printed }: Output,
  subject: Subject,
  asking?: Asking,
): Promise<ToolAnswer> {
  const format = formatOf(tool);
  const files = new Set(subject.listing.files);
  const paths = { toFile: filesUnder(roots), files };
  try {
    const hasLinks = isScoredOn(tool, 'edges') && printsEdges(tool);
    const links = hasLinks ? await readToolEdges(bytes, format, paths) : undefined;
    refuseStrangers(links?.flatMap(({ source, target }) => [source, target]) ?? [], files);
    const answers = asking && (await TOOL_FORMATS[format!]!.references!(bytes, paths, asking));
    refuseStrangers([...(answers?.keys() ?? [])], files);
    return { links, answers };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const looksLikeNames = !format && /"target"\s*:\s*\{/.test(bytes.subarray(0, 1000).toString());
    const hint = looksLikeNames ? '\nIf it gives references, add "facts": ["references"].' : '';
    throw new ToolError(
      `${tool.name} gave no ${asking ? 'references' : 'graph'}${format ? ` in the format "${format}"` : ''}: ${error.message}${hint}`,
      'output',
      printed,
    );
  }
}

export async function readInferred(
  tool: Tool,
  subject: Subject,
  asking?: Asking,
): Promise<ToolAnswer> {
  const path = join(subject.root, tool.output ?? INFERRED_FILE);
  if (!isFile(path))
    throw new InputError(
      `${displayPath(path)} is missing, and ${tool.name} has no command to run.`,
    );
  const output = { bytes: readBytes(path), roots: [subject.sourceRoot], printed: '' };
  return readAnswer(tool, output, subject, asking);
}
