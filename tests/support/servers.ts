import { join } from 'node:path';
import { cliJson } from './commands.js';
import { makeFolder, REPOSITORY, under, writeFiles, type Files } from './folders.js';

/** Two functions of one name, and one call of the later. */
export const NAMESAKES = {
  'oracle.config.json': {},
  'disk.py': 'def load(): pass\n',
  'net.py': 'LIMIT = 3\ndef load(): pass\n',
  'main.py': 'import net\ndef run():\n    return net.load(), net.LIMIT\n',
};

export const declare = (root: string, mine: object) =>
  writeFiles(root, { 'oracle.tools.json': { tools: { mine } } });

export const server = (ways: string[], declaration: object = {}) => ({
  command: [process.execPath, join(REPOSITORY, 'tests/support/planted-server.js'), ...ways],
  format: 'lsp',
  settle: 0,
  env: { LOG: '{workspaceRoot}/server.log' },
  ...declaration,
});

export const withApp = (tool: object, files: Files = NAMESAKES) =>
  declare(makeFolder({ 'nx.json': {}, ...under('app', files) }), tool);

export async function scoreApp(root: string, ...args: string[]) {
  const { results, unscored, exitCode, stderr } = await cliJson(root, ['score', 'app', ...args]);
  return { ...results?.[0], error: unscored?.[0]?.message ?? '', exitCode, stderr };
}

type Spot = [file: string, line: number, column?: number];

/** A tool that prints these answers, each as a name and then its targets. */
export const answering = (answers: [Spot, ...Spot[]][], declaration: object = {}) => {
  const toPlace = ([file, line, column]: Spot) => ({ file, line, column });
  const rows = answers.flatMap(([site, ...targets]) =>
    targets.map((target) => ({ ...toPlace(site), target: toPlace(target) })),
  );
  const script = `process.stdout.write(Buffer.from("${Buffer.from(JSON.stringify(rows)).toString('hex')}", "hex"))`;
  return { command: [process.execPath, '-e', script], format: 'references', ...declaration };
};
