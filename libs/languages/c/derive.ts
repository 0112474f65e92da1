// The derivation that the helper's rows give.
import { joinFacts, type FileFacts } from '../../language/bridge/index.js';
import { selectedBy, type Derivation } from '../../language/index.js';
import { compareText } from '../../model/index.js';
import { sitesOf } from './edges.js';
import { Errors } from './errors.js';
import { Gaps } from './gaps.js';
import { Linker } from './linker.js';
import { Names } from './names.js';
import { COMMANDS_FILE, PROVENANCES } from './places.js';
import type { Tables } from './rows.js';
import type { CSources } from './settings.js';

export interface Reading {
  tables: Tables;
  visible: readonly string[];
  unbuilt: readonly string[];
  compiler: string;
  wantsNames: boolean;
}

const UNBUILT = {
  kind: 'build-constraint',
  line: 1,
  message: `${COMMANDS_FILE} has no entry for this file, so it is not read. Add one, or add the file to "exclude".`,
};

export function toDerivation(sources: CSources, reading: Reading): Derivation {
  const { tables, visible, unbuilt, compiler, wantsNames } = reading;
  const isSelected = selectedBy(sources);
  const linker = new Linker(tables);
  const names = new Names(linker);
  const errors = new Errors(tables);
  const gaps = new Gaps(visible.filter(isSelected), linker, names);
  const read = [...tables.files.values()]
    .filter(({ name }) => isSelected(name))
    .map((file): FileFacts => {
      const { problems, diagnostics = [], errors: all } = errors.factsOf(file);
      if (problems) return { file: file.name, problems };
      const sites = sitesOf(file, linker, names);
      const unseen = gaps.factsOf(file, sites, errors.shaken.has(file));
      return {
        file: file.name,
        mentions: sites.mentions,
        diagnostics: [...diagnostics, ...unseen.diagnostics!],
        blindSpots: unseen.blindSpots,
        errors: sources.isPartial ? all : undefined,
        ...(wantsNames && names.factsOf(file)),
      };
    });
  const unread = unbuilt.filter((file) => !tables.files.has(file));
  const facts = [...read, ...unread.map((file) => ({ file, blindSpots: [UNBUILT] }))];
  const joined = joinFacts(sources, facts, {
    nodes: facts.map(({ file }) => file).sort(compareText),
    provenances: PROVENANCES,
    compiler,
    wantsNames,
    moduleName: String,
  });
  return { ...joined, warnings: [], insight: () => ({}) };
}
