// Every preset that gives references, on three real projects of each language.
import { cpSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_ROOT, writeSafely } from '../../libs/files/index.js';
import type { Score } from '../../libs/score/index.js';
import type { Settings } from './measure.js';
import {
  CLI,
  installNodeProjects,
  installProjects,
  installServers,
  packageFolder,
  ZOD_SOURCES,
} from './peers.js';

const PRESETS = {
  python: ['pyright', 'scip-python', 'ty', 'pyrefly', 'jedi', 'ctags'],
  typescript: ['typescript-language-server', 'tsgo', 'scip-typescript', 'ctags'],
};

type Language = keyof typeof PRESETS;

const SAMPLE = 5000;
const RESULTS = join(PACKAGE_ROOT, 'build/accuracy');

const compilerOptions = {
  ...{ strict: true, noEmit: true, target: 'esnext', module: 'preserve' },
  ...{ allowImportingTsExtensions: true, types: [] },
};

/** Makes a fixture of a package's sources. */
export function copyProject(from: string, folder: string, language: Language): void {
  cpSync(from, join(folder, language === 'python' ? basename(from) : 'src'), {
    recursive: true,
    filter: (path) => !/^(__pycache__|tsconfig.*\.json)$/.test(basename(path)),
  });
  writeSafely(join(folder, 'oracle.config.json'), JSON.stringify({ language, allowUnread: true }));
  if (language === 'typescript')
    writeSafely(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
}

async function listProjects(): Promise<[string, Language, string][]> {
  const [python, modules] = [await installProjects(), await installNodeProjects()];
  const projects: [string, Language, string][] = [];
  for (const name of ['flask', 'networkx', 'django'])
    projects.push([name, 'python', await packageFolder(python, name)]);
  return [
    ...projects,
    ['zod', 'typescript', ZOD_SOURCES],
    ['rxjs', 'typescript', join(modules, 'rxjs/src')],
    ['query-core', 'typescript', join(modules, '@tanstack/query-core/src')],
  ];
}

interface Printed {
  results: (Partial<Score> & { error?: string })[];
}

function describe({ results: [result] }: Printed): string {
  if (!result?.references) return `no score: ${result?.error?.split('\n')[0]}`;
  const { precision, recall, right, wrong, missed, phantoms, via, tolerated } = result.references;
  const apart = Object.values(tolerated).reduce((sum, amount) => sum + amount, 0);
  return `precision ${precision.toFixed(4)}, recall ${recall.toFixed(4)}, ${right} right, ${wrong.length} wrong, ${missed.length} missed, ${phantoms.length} phantoms, ${via} via, ${apart} tolerated`;
}

export async function benchReferenceAccuracy({ scratch: root, tree }: Settings): Promise<void> {
  if (tree) throw new Error('This suite has its own projects. Run fixture-oracle score on a tree.');
  const { env, python } = await installServers();
  const tools = Object.values(PRESETS)
    .flat()
    .map((preset): [string, object] => [preset, { preset, sample: SAMPLE, timeout: 1800 }]);
  writeSafely(
    join(root, 'oracle.tools.json'),
    JSON.stringify({ tools: Object.fromEntries(tools) }),
  );
  writeSafely(join(root, 'nx.json'), '{}');
  rmSync(RESULTS, { recursive: true, force: true });
  for (const [name, language, from] of await listProjects()) {
    copyProject(from, join(root, name), language);
    for (const tool of PRESETS[language]) {
      const args = ['score', name, '--tool', tool, '--json', '--python', python];
      const { stdout } = await execa(CLI[0]!, [...CLI.slice(1), ...args], {
        cwd: root,
        env,
        reject: false,
      });
      writeSafely(join(RESULTS, `${name}-${tool}.json`), stdout);
      console.log(
        `  ${name.padEnd(12)}${tool.padEnd(28)}${describe(JSON.parse(stdout) as Printed)}`,
      );
    }
  }
  console.log('  The findings are in build/accuracy.');
}
