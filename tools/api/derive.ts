import * as z from 'zod';
import { closedObject, CONFIG, locateFolder, validate } from '../../libs/fixture/index.js';
import { compareRecords, type DerivedEdge } from '../../libs/graph/index.js';
import { openSubject, thisCaller, withOracle } from '../../libs/oracle/index.js';

/** Each setting wins over the same key in the folder's `oracle.config.json`, if it has one. */
export interface FixtureOracleOptions {
  fixtureRoot: string;
  include?: readonly string[];
  exclude?: readonly string[];
  allowUnparsed?: readonly string[];
  limits?: { sourceBytes?: number; files?: number; timeoutSeconds?: number };
  /** Whether to use the parse cache. Default: true. */
  cache?: boolean;
  /** Gets what the command would print as a warning. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

const optionsSchema = closedObject({
  ...CONFIG.schema.shape,
  fixtureRoot: z.string().min(1),
  cache: z.boolean().optional(),
  onWarning: z.custom<(message: string) => void>((value) => typeof value === 'function').optional(),
});

const emitWarning = (message: string): void => process.emitWarning(message, 'FixtureOracleWarning');

/** The compiler's own edges, sorted, before any override. */
export async function deriveEdges(language: string, options: unknown): Promise<DerivedEdge[]> {
  const checked = validate(optionsSchema, options, () => 'options');
  const { fixtureRoot, interpreter, cache, onWarning = emitWarning, ...settings } = checked;
  const subject = openSubject(locateFolder(fixtureRoot), thisCaller(), { ...settings, language });
  const { edges, warnings } = await withOracle({ python: interpreter, cache }, (oracle) =>
    oracle.compilerFor(subject).derive(subject),
  );
  for (const warning of warnings) onWarning(warning);
  return edges.sort(compareRecords);
}
