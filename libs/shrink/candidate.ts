import { digestBytes, digestValue, readBytes } from '../files/index.js';
import type { Config } from '../language/index.js';
import type { Content } from '../process/index.js';
import type { Tool } from '../score/index.js';
import type { Fault } from './fault.js';

/** One thing about a tool that can be turned off. */
export interface Part {
  kind: 'capability' | 'claim' | 'package' | 'prepare';
  name: string;
}

export interface Candidate {
  files: ReadonlyMap<string, Content>;
  parts: readonly Part[];
  /** As it is in these files, since a cut may move it. */
  fault: Fault;
  /** The corpus's line for each line of the fault's own file, once that has been cut. */
  lines?: readonly number[];
  /** In place of the corpus's config. */
  config?: Config;
}

export const bytesOf = (content: Content): Buffer =>
  typeof content === 'string' ? readBytes(content) : content;

export const describePart = ({ kind, name }: Part): string => `${kind} ${name}`;

const nameOfCommand = (words: readonly string[]): string => JSON.stringify(words);

export function partsOf({
  capabilities = {},
  claims = [],
  packages = [],
  prepare = [],
}: Tool): Part[] {
  const as = (kind: Part['kind'], names: string[]): Part[] =>
    [...new Set(names)].map((name) => ({ kind, name }));
  return [
    ...as('capability', Object.keys(capabilities)),
    ...as('claim', claims),
    ...as(
      'package',
      packages.filter(({ isOff }) => !isOff).map(({ name }) => name),
    ),
    ...as('prepare', prepare.map(nameOfCommand)),
  ];
}

export function withParts(tool: Tool, parts: readonly Part[]): Tool {
  const has = (kind: Part['kind'], name: string): boolean =>
    parts.some((part) => part.kind === kind && part.name === name);
  return {
    ...tool,
    capabilities: Object.fromEntries(
      Object.entries(tool.capabilities ?? {}).filter(([name]) => has('capability', name)),
    ),
    claims: tool.claims?.filter((glob) => has('claim', glob)),
    packages: tool.packages?.map((one) => ({ ...one, isOff: !has('package', one.name) })),
    prepare: tool.prepare?.filter((words) => has('prepare', nameOfCommand(words))),
  };
}

export function keyOf({ files, parts, config }: Candidate): string {
  const contents = [...files].map(([file, content]) =>
    typeof content === 'string' ? file : `${file}\0${digestBytes(content)}`,
  );
  return digestValue([contents.sort(), parts.map(describePart).sort(), config]);
}
