// The derivation that the helper's answer gives.
import { joinFacts, PROVENANCES, type Toolchain } from '../../language/bridge/index.js';
import { selectedBy, type Derivation, type Insight } from '../../language/index.js';
import { compareText, groupBy, type Edge } from '../../model/index.js';
import { Gaps, type JavaFacts } from './gaps.js';
import { classesOf, filesBy, type Header } from './headers.js';
import type { JavaSources } from './settings.js';

function insightInto(headers: ReadonlyMap<string, Header>, edges: readonly Edge[]): Insight {
  const files = filesBy([...headers.values()], classesOf);
  const outgoing = groupBy(edges, ({ source }) => source);
  return {
    moduleNames: (file) => (headers.has(file) ? classesOf(headers.get(file)!) : []),
    moduleFile: (name) => {
      const found = files.get(name.replace(/\$.+/, '')) ?? files.get(name);
      return found?.length === 1 ? found[0] : undefined;
    },
    kinship: {
      // A class file also names the types in the signatures of what it uses.
      signatures: (_, target, trueTargets) =>
        trueTargets.some((one) => outgoing.get(one)?.some((edge) => edge.target === target)),
    },
  };
}

export function toDerivation(
  sources: JavaSources,
  said: readonly (Header | JavaFacts)[],
  { toolchain, wantsNames }: { toolchain: Toolchain; wantsNames: boolean },
): Derivation {
  const isSelected = selectedBy(sources);
  const headers = new Map(
    said.flatMap((one) => ('header' in one && isSelected(one.header) ? [[one.header, one]] : [])),
  );
  const read = said.filter((one) => 'file' in one);
  const gaps = new Gaps([...headers.values()], read);
  const facts = [
    ...[...headers].map(([file, { problems }]) => ({ file, problems })),
    ...read.map((one) => ({ ...one, ...gaps.notesOf(one) })),
  ];
  const joined = joinFacts(sources, facts, {
    nodes: [...headers.keys()].sort(compareText),
    provenances: PROVENANCES,
    compiler: toolchain.name,
    wantsNames,
    moduleName: (file) => {
      const { module, package: own } = headers.get(file)!;
      return module ?? [own, /([^/]*)\.java$/.exec(file)![1]].filter(Boolean).join('.');
    },
  });
  return { ...joined, warnings: [], insight: () => insightInto(headers, joined.edges) };
}
