import { join } from 'node:path';
import { makeFolder, REPOSITORY, writeFiles, type Files } from './folders.js';

/** A tool that is right about plain `import a.b` lines, and then runs `defect` on its edges. */
export const plantedTool = (defect = '') => `
const fs = require('node:fs');
const files = fs.readdirSync('.', { recursive: true }).filter((file) => /\\.(py|ts)$/.test(file));
const known = new Set(files);
const text = (file) => fs.readFileSync(file, 'utf8');
const has = (flag) => process.argv.includes(flag);
let edges = [];
const link = (source, name) => {
  const target = name.startsWith('./') ? name.slice(2) + '.ts' : name.replaceAll('.', '/') + '.py';
  if (known.has(target)) edges.push({ source, target });
};
const linkAll = (pattern) => files.forEach((file) => [...text(file).matchAll(pattern)].forEach((match) => link(file, match[1])));
linkAll(/^\\s*import ([\\w.]+)$/gm);
linkAll(/from '(.+)'/g);
${defect}
console.log(JSON.stringify(edges));
`;

const MINE = { command: [process.execPath, '{workspaceRoot}/tool.cjs'], format: 'edges' };

export function withTool(files: Files, defect = '', declaration: object = {}) {
  const tools = { mine: { ...MINE, ...declaration } };
  return makeFolder({
    'nx.json': {},
    'tool.cjs': plantedTool(defect),
    'oracle.tools.json': { tools },
    ...files,
  });
}

export const replant = (root: string, defect = '') =>
  writeFiles(root, { 'tool.cjs': plantedTool(defect) });

export const LINKS_ALL =
  'edges = files.flatMap((source) => files.map((target) => ({ source, target })));';
export const LINKS_NONE = 'edges = [];';

export const PEER_BIN = join(REPOSITORY, 'tests/peers/node_modules/.bin');

export const shrinkCorpus = (out: string, ...more: string[]) => [
  'shrink',
  'corpus',
  '--tool',
  'mine',
  '--out',
  out,
  ...more,
];
