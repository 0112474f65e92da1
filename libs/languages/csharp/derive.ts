// The derivation that the helper's answer gives.
import {
  globOf,
  joinFacts,
  PROVENANCES,
  withUnseen,
  type Causes,
  type NamedFacts,
} from '../../language/bridge/index.js';
import { selectFiles, type Derivation } from '../../language/index.js';
import { groupBy, type BlindSpot } from '../../model/index.js';
import type { Layout } from './layout.js';
import type { CSharpSources } from './settings.js';

type Cause = 'missing' | 'ambiguous' | 'dead';

export interface CSharpFacts extends NamedFacts<Cause> {
  /** The full names of its outermost types. */
  types?: string[];
}

const CAUSES: Causes<Cause> = {
  missing: [
    'unresolved-name',
    'is not bound, and the fixture has such a name. Add the missing libraries to "assemblies" in oracle.config.json, or the missing ProjectReference.',
  ],
  ambiguous: ['ambiguous-name', 'is declared in several files. Put them in projects of their own.'],
  dead: [
    'dead-branch',
    'is named in a branch that is off. To read that branch, change "defines" or "framework" in oracle.config.json.',
  ],
};

const UNBUILT = {
  kind: 'build-constraint',
  line: 1,
  message: 'Its project does not compile this file, so it is not read. Add it to "exclude".',
};

function doubtsOf({ projects }: Layout, nodes: ReadonlySet<string>): BlindSpot[] {
  return projects.flatMap(({ file, sources, doubts }) => {
    const own = sources.filter((one) => nodes.has(one)).map(globOf);
    return (own.length > 0 ? doubts : []).map((name) => {
      const message = `Only MSBuild could work out ${JSON.stringify(name.replace(/\s+/g, ' '))}, so that is left out. If it changes no edge, add the project file to "allowUnread".`;
      return { kind: 'missing-config', file: file!, line: 1, message, sources: own };
    });
  });
}

export function toDerivation(
  sources: CSharpSources,
  said: readonly CSharpFacts[],
  { layout, compiler, wantsNames }: { layout: Layout; compiler: string; wantsNames: boolean },
): Derivation {
  const nodes = selectFiles(sources, ['.cs']);
  const typesOf = new Map(said.map(({ file, types = [] }) => [file, types]));
  const parts = nodes.flatMap((file) =>
    [...new Set(typesOf.get(file))].map((type) => ({ type, file })),
  );
  const byType = groupBy(parts, ({ type }) => type);
  const filesOf = (type: string): string[] => byType.get(type)?.map(({ file }) => file) ?? [];
  const unbuilt = nodes.filter((file) => !layout.owners.has(file));
  const facts = [
    ...withUnseen(said, CAUSES, (file) => (typesOf.get(file) ?? []).flatMap(filesOf)),
    ...unbuilt.map((file) => ({ file, blindSpots: [UNBUILT] })),
  ];
  const joined = joinFacts(sources, facts, {
    nodes,
    provenances: PROVENANCES,
    compiler,
    wantsNames,
    moduleName: String,
  });
  return {
    ...joined,
    blindSpots: [...doubtsOf(layout, new Set(nodes)), ...joined.blindSpots],
    warnings: [],
    insight: () => ({
      moduleNames: (file) => typesOf.get(file) ?? [],
      moduleFile: (name) => (filesOf(name).length === 1 ? filesOf(name)[0] : undefined),
    }),
  };
}
