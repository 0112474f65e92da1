import { join } from 'node:path';
import { isNode, LineCounter } from 'yaml';
import type * as z from 'zod';
import {
  displayPath,
  isFolder,
  parseYamlText,
  readFolder,
  readTextFile,
  writeSafely,
  type YamlFile,
} from '../files/index.js';
import { compareText } from '../model/index.js';
import type { Gate } from './debt.js';
import { ALLOWLIST, type AllowlistRow, type ImportRow } from './formats/index.js';

export interface Shard extends YamlFile<z.output<typeof ALLOWLIST.schema>> {
  /** From the guarded folder. */
  file: string;
  text: string;
}

export interface Placed {
  row: AllowlistRow | ImportRow;
  shard: Shard;
  line: number;
}

export function readShards(root: string): Promise<Shard[]> {
  const folder = join(root, ALLOWLIST.fileName);
  const names = (isFolder(folder) ? readFolder(folder) : [])
    .map(({ name }) => name)
    .filter((name) => /\.ya?ml$/.test(name));
  return Promise.all(
    names.sort(compareText).map(async (name) => {
      const text = readTextFile(join(folder, name)) ?? '';
      return {
        file: `${ALLOWLIST.fileName}/${name}`,
        text,
        ...(await parseYamlText(ALLOWLIST, text, displayPath(join(folder, name)))),
      };
    }),
  );
}

/** Writes a shard's document, with the line ends that its file has. */
export function saveShard(root: string, { file, text, document }: Shard): void {
  const edited = document.toString({ lineWidth: 0 });
  writeSafely(join(root, file), text.includes('\r\n') ? edited.replace(/\r?\n/g, '\r\n') : edited);
}

export function rowsIn(shards: readonly Shard[], section: Gate['section']): Placed[] {
  return shards.flatMap((shard) => {
    // `lineOf` reads the text from its start each time.
    const lines = new LineCounter();
    for (const { index } of shard.text.matchAll(/^|(?<=\n|\r(?!\n))/g)) lines.addNewLine(index);
    return shard.value[section].map((row, index) => {
      const node: unknown = shard.document.getIn([section, index], true);
      return { row, shard, line: isNode(node) ? lines.linePos(node.range![0]).line : 1 };
    });
  });
}
