import {
  FROZEN,
  readFrozenFile,
  type CallRows,
  type FrozenCalls,
} from '../crystallize/formats/index.js';
import type { Derivation } from '../language/index.js';
import { languageWith } from '../language/registry/index.js';
import {
  compareText,
  groupBy,
  remember,
  type Definition,
  type Diagnostic,
  type FileNames,
  type NameIndex,
  type Use,
} from '../model/index.js';
import {
  describeSiteKey,
  fileOfTargetKey,
  keyedSites,
  keyedTargets,
  type TextReader,
} from './call-keys.js';
import { STALE_FROZEN } from './frozen.js';
import type { Subject } from './subject.js';

export interface PlacedCall {
  file: string;
  use: Use;
  targets: Definition[];
}

export interface PlacedCalls {
  /** Those whose names the compiler leaves unknown. Its word stands for the others. */
  live: PlacedCall[];
  stale: Diagnostic[];
}

function staleCall(file: string, line: number, site: string, cause: string): Diagnostic {
  const [name, container] = describeSiteKey(site).split(': ').reverse();
  const call = `a call of "${name}"${container ? ` in ${container}` : ''}`;
  const message = `${FROZEN.fileName} has ${call}, but ${cause}. Run "observe --calls" and crystallize again, or thaw.`;
  return { kind: STALE_FROZEN, file, line, message };
}

/** Finds the sites and the targets of frozen calls in the sources as they are now. */
export async function placeCalls(
  reader: TextReader,
  subject: Subject,
  { files }: NameIndex,
  frozen: readonly CallRows[],
): Promise<PlacedCalls> {
  const byFile = new Map(files.map((names) => [names.file, names]));
  const tables = new Map<FileNames, Map<string, Definition>>();
  const targetOf = (key: string): Definition | undefined => {
    const names = byFile.get(fileOfTargetKey(key));
    return names && remember(tables, names, () => keyedTargets(names)).get(key);
  };
  const placed: PlacedCalls = { live: [], stale: [] };
  const parts = groupBy(frozen.flatMap(Object.entries<CallRows[string]>), ([file]) => file);
  for (const [file, own] of parts) {
    const names = byFile.get(file);
    const sites = names ? await keyedSites(reader, subject, names) : new Map<string, Use>();
    let likeSites: Map<string, [string, Use][]> | undefined;
    for (const [site, keys] of own.flatMap(([, rows]) => Object.entries(rows))) {
      const use = sites.get(site);
      if (use && !('reason' in use.answer)) continue;
      const gone = keys.find((key) => !targetOf(key));
      if (!use) {
        likeSites ??= groupBy(sites, ([key]) => describeSiteKey(key));
        const line = likeSites.get(describeSiteKey(site))?.[0]![1].line ?? 1;
        placed.stale.push(staleCall(file, line, site, 'its statement has changed or is gone'));
      } else if (gone)
        placed.stale.push(staleCall(file, use.line, site, `${gone} has changed or is gone`));
      else placed.live.push({ file, use, targets: keys.map((key) => targetOf(key)!) });
    }
  }
  return placed;
}

/** Gives each unknown name the targets that were frozen for it, in place. */
export async function addFrozenCalls(
  reader: TextReader,
  subject: Subject,
  derivation: Derivation,
): Promise<Derivation> {
  const { references } = derivation;
  if (!references || subject.language.name !== languageWith('scenarios').name) return derivation;
  const frozen = Object.values<FrozenCalls>(readFrozenFile(subject).calls).map(
    ({ files }) => files,
  );
  if (frozen.length === 0) return derivation;
  const { live, stale } = await placeCalls(reader, subject, references, frozen);
  for (const [use, calls] of groupBy(live, (call) => call.use)) {
    const targets = [...new Set(calls.flatMap((call) => call.targets))];
    targets.sort((left, right) => compareText(left.id, right.id));
    use.answer = { targets, via: [], basis: 'observed' };
  }
  return { ...derivation, diagnostics: [...derivation.diagnostics, ...stale] };
}
