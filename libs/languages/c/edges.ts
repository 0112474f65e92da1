// The sites of a file's edges: what it includes, what it calls, and what it names without including.
import type { FileFacts } from '../../language/bridge/index.js';
import { uniqueBy } from '../../model/index.js';
import type { Linker } from './linker.js';
import { containersOf, type Names } from './names.js';
import type { Entity, FileTable } from './rows.js';

/** A function or a variable whose body is in one of several files. */
export interface Choice {
  offset: number;
  name: string;
  holders: FileTable[];
  /** Why the compiler cannot tell: the build decides, or the arguments of a template do. */
  by: 'build' | 'template';
}

export interface Sites {
  mentions: NonNullable<FileFacts['mentions']>;
  choices: Choice[];
}

/** The files that declare something for a file which does not include them, and is not part of them. */
function suppliersOf(file: FileTable, { definitions, body }: Entity, linker: Linker): FileTable[] {
  const reached = linker.reachedFrom(file);
  const isAtHand = definitions.some(
    (one) =>
      one.kind === 'module' ||
      one.isLocal ||
      reached.has(one.file) ||
      linker.reachedFrom(one.file).has(file),
  );
  if (isAtHand) return [];
  return body ? [body.file] : definitions.slice(0, 1).map((one) => one.file);
}

export function sitesOf(file: FileTable, linker: Linker, names: Names): Sites {
  const containerAt = containersOf(file);
  const { mentions, choices }: Sites = { mentions: [], choices: [] };
  const add = (target: FileTable, offset: number, provenance: string): void => {
    if (target !== file)
      mentions.push([target.name, file.text.lineAt(offset), containerAt(offset), provenance]);
  };
  for (const { offset, target } of file.includes)
    if (typeof target !== 'string') add(target, offset, 'module-import');

  const reached = linker.reachedFrom(file);
  const linkedAt = new Set<number>();
  for (const { offset, need, entities } of file.links) {
    const linked = entities.flatMap((one) => (typeof one === 'string' ? [] : linker.link(one)));
    const holders = [...new Set(linked.flatMap((one) => one.holders))];
    if (holders.length === 0) continue;
    linkedAt.add(offset);
    const isSure =
      holders.length === 1 &&
      linked.every((one) => !one.isShared && one.holders.length === 1) &&
      (need !== 'overloads' || Array.isArray(names.meaningAt(file, offset)));
    const name = linked.flatMap(({ targets }) => targets.map((one) => one.name)).sort()[0]!;
    if (!isSure)
      choices.push({ offset, name, holders, by: need === 'overloads' ? 'template' : 'build' });
    else if (need !== 'value') add(holders[0]!, offset, 'call');
    else if (!reached.has(holders[0]!)) add(holders[0]!, offset, 'reference');
  }

  for (const [offset, uses] of file.uses) {
    if (file.names.get(offset) !== 'code' || linkedAt.has(offset)) continue;
    for (const { binding, entities } of uses) {
      const [entity] = entities;
      if (binding === 'overloads' || typeof entity !== 'object') continue;
      for (const supplier of suppliersOf(file, entity, linker)) add(supplier, offset, 'reference');
    }
  }
  return { mentions: uniqueBy(mentions, String), choices };
}
