import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_ROOT, writeSafely } from '../../libs/files/index.js';
import { readCases } from '../../libs/language/conformance/index.js';
import { count } from '../../libs/model/index.js';
import type { Settings } from './measure.js';
import { CLI, copyPythonTree, installNodePeers, installPythonPeers, ZOD_SOURCES } from './peers.js';

const PRESETS = ['ruff', 'grimp', 'madge', 'dependency-cruiser'];

interface Scored {
  totals: {
    tool: string;
    fixtures: number;
    precision: number;
    recall: number;
    phantoms: number;
    missed: number;
  }[];
  results: { tool: string; unjudged?: unknown[] }[];
  unscored: { tool: string }[];
}

/** Leaves out the cases that are about a file that does not parse, or that need more installed. */
function writeCases(root: string, language: string): string {
  const folder = `${language}-cases`;
  for (const { name, files, answer, notes } of readCases(
    join(PACKAGE_ROOT, 'libs/languages', language, 'cases'),
  )) {
    const isNewer = notes.some((note) => note.startsWith('Needs '));
    const config = String(files['oracle.config.json'] ?? '{}');
    if (answer.unparsed || isNewer || config.includes('allowUnparsed')) continue;
    for (const [file, content] of Object.entries({ ...files, 'oracle.config.json': config }))
      writeSafely(join(root, folder, name, file), content);
  }
  return folder;
}

export async function benchAccuracy(settings: Settings): Promise<void> {
  const { scratch: root } = settings;
  const bins = [await installPythonPeers(), await installNodePeers()];
  const tools = Object.fromEntries(PRESETS.map((preset) => [preset, { preset }]));
  writeSafely(join(root, 'oracle.tools.json'), JSON.stringify({ tools }));
  writeSafely(join(root, 'nx.json'), '{}');
  writeSafely(join(await copyPythonTree(settings), 'oracle.config.json'), '{"language": "python"}');
  cpSync(ZOD_SOURCES, join(root, 'zod'), { recursive: true });
  writeSafely(join(root, 'zod/oracle.config.json'), '{}');

  for (const folder of [
    writeCases(root, 'python'),
    'tree',
    writeCases(root, 'typescript'),
    'zod',
  ]) {
    const [node, ...args] = [
      ...CLI,
      'score',
      folder,
      '--json',
      '--python',
      join(bins[0]!, 'python'),
    ];
    const env = { PATH: [...bins, process.env.PATH].join(delimiter) };
    const { stdout } = await execa(node, args, { cwd: root, env, reject: false });
    const { totals, results, unscored } = JSON.parse(stdout) as Scored;
    for (const { tool, fixtures, precision, recall, phantoms, missed } of totals) {
      const errors = unscored.filter((one) => one.tool === tool).length;
      const unjudged = results.flatMap((one) => (one.tool === tool && one.unjudged) || []).length;
      console.log(
        `  ${folder.padEnd(18)}${tool.padEnd(20)}precision ${precision.toFixed(4)}, recall ${recall.toFixed(4)}, ${count(phantoms, 'phantom')}, ${missed} missed, ${unjudged} unjudged, ${fixtures} scored, ${count(errors, 'error')}`,
      );
    }
  }
}
