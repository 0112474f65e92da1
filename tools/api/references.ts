import { toReferences, type References } from '../../libs/model/index.js';
import { withDefinedVariables, withFixture } from './derive.js';
import type { PythonFixtureOracleOptions } from './python.js';
import type { TypeScriptFixtureOracleOptions } from './typescript.js';

export type {
  DefinitionKind,
  DefinitionRecord as Definition,
  Reason as UnknownReason,
  ReferenceRecord as Reference,
  References,
  Role as ReferenceRole,
  UnknownRecord as UnknownName,
  Written as WrittenName,
} from '../../libs/model/index.js';

export interface FixtureReferencesOptions
  extends PythonFixtureOracleOptions, TypeScriptFixtureOracleOptions {
  /** Default: that of the folder's config, or else the one that has the most files. */
  language?: string;
}

/** What `fixture-oracle references` prints for a folder, so with its overrides and frozen calls. */
export async function generateFixtureReferences(
  options: FixtureReferencesOptions,
): Promise<References> {
  return withFixture(withDefinedVariables(options), async (oracle, subject, warn) => {
    const { references, warnings } = await oracle.generate(subject, { references: true });
    warn(warnings);
    return toReferences(references!);
  });
}
