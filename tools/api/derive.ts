import * as z from 'zod';
import type { Config } from '../../libs/language/index.js';
import { BUILT_IN } from '../../libs/language/registry/index.js';
import {
  blindSpotWarnings,
  closedObject,
  compareRecords,
  sortDiagnostics,
  validate,
} from '../../libs/model/index.js';
import { configFormat } from '../../libs/oracle/formats/index.js';
import {
  locateFolder,
  openSubject,
  withOracle,
  type Oracle,
  type Subject,
} from '../../libs/oracle/index.js';
import { thisCaller } from '../../libs/process/index.js';
import type { DerivedEdge } from './graph.js';

/** Each setting wins over the same key in the folder's `oracle.config.json`, if it has one. */
export interface FixtureOracleOptions {
  fixtureRoot: string;
  include?: readonly string[];
  exclude?: readonly string[];
  allowUnparsed?: readonly string[];
  /** Accepts blind spots, by globs of their files or by the names that are not found. */
  allowUnread?: boolean | readonly string[];
  /** Components and notebooks are nodes too. */
  embeddedSources?: boolean;
  limits?: { sourceBytes?: number; files?: number; timeoutSeconds?: number };
  /** Whether to use the parse cache. Default: true. */
  cache?: boolean;
  /** Gets what the command would print as a warning. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

export const commonOptions = {
  fixtureRoot: z.string().min(1),
  cache: z.boolean().optional(),
  onWarning: z.custom<(message: string) => void>((value) => typeof value === 'function').optional(),
};

const optionsSchema = closedObject({ ...configFormat(BUILT_IN).schema.shape, ...commonOptions });

export const emitWarning = (message: string): void =>
  process.emitWarning(message, 'FixtureOracleWarning');

/** `process.env` can be given as it is. */
export function withDefinedVariables(options: { env?: object }): object {
  const variables = Object.entries(options.env ?? {}).filter(([, value]) => value !== undefined);
  return { ...options, env: Object.fromEntries(variables) };
}

/** Opens the folder that the options name, and gives `use` a way to warn. */
export async function withFixture<Result>(
  options: unknown,
  use: (oracle: Oracle, subject: Subject, warn: (messages: string[]) => void) => Promise<Result>,
): Promise<Result> {
  const checked = validate(optionsSchema, options, () => 'options');
  const { fixtureRoot, cache, onWarning = emitWarning, ...given } = checked;
  // As an option it acts as `--python` does, so a path starts at the working directory.
  const { interpreter: toolchain, ...settings }: Config & { interpreter?: string } = given;
  const subject = await openSubject(locateFolder(fixtureRoot), thisCaller(), settings);
  return withOracle({ toolchains: { [subject.language.name]: { toolchain } }, cache }, (oracle) =>
    use(oracle, subject, (messages) => messages.forEach((message) => onWarning(message))),
  );
}

/** The compiler's own edges, sorted, before any override. */
export function deriveEdges(language: string, options: object): Promise<DerivedEdge[]> {
  return withFixture({ ...options, language }, async (oracle, subject, warn) => {
    const { edges, warnings, blindSpots } = await oracle.derive(subject);
    const blind = blindSpotWarnings(sortDiagnostics(blindSpots), subject.config.allowUnread);
    warn([...warnings, ...blind]);
    return edges.sort(compareRecords) as DerivedEdge[];
  });
}
