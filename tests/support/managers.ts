// Package managers that install with no registry. Nx and TypeScript are links to installed ones.
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import type { Variables } from './commands.js';
import { list, makeFolder, readJson, writeFiles, writeScript, type Files } from './folders.js';
import { installed } from './nx.js';

interface Manager {
  command: string;
  /** Absent for the one that comes with Node. */
  script?: string;
  protocol: string;
  args: string[];
  manifest?: (nx: string | undefined, spec: string) => object;
  /** What to link to in place of Nx's own folder. */
  linkTo?: (nx: string) => string;
  files?: (store: string) => Files;
}

const LINKED = { typescript: `link:${installed('typescript')}` };

/** Yarn 1 would fetch the dependencies of a link, so it gets a folder that declares none. */
function withoutDependencies(folder: string) {
  const { name, version, bin, main, exports } = readJson(folder, 'package.json');
  const view = makeFolder({ 'package.json': { name, version, bin, main, exports } });
  for (const entry of list(folder).filter((one) => one !== 'package.json'))
    symlinkSync(join(folder, entry), join(view, entry));
  return view;
}

/** Yarn gives the linked Nx no command. */
const yarnManifest: Manager['manifest'] = (nx) => ({
  resolutions: LINKED,
  scripts: nx && { nx: `node node_modules/nx/${readJson(nx, 'package.json').bin.nx}` },
});

const modernYarn = (nodeLinker: string): Manager => ({
  command: 'yarn',
  script: installed('yarn-modern/bin/yarn.js'),
  protocol: 'link',
  args: [],
  manifest: yarnManifest,
  files: (globalFolder) => ({
    '.yarnrc.yml': { nodeLinker, globalFolder, enableNetwork: false, enableTelemetry: false },
  }),
});

const MANAGERS = {
  npm: { command: 'npm', protocol: 'file', args: ['--ignore-scripts=false'] },
  pnpm: {
    command: 'pnpm',
    script: installed('pnpm/bin/pnpm.cjs'),
    protocol: 'link',
    args: [],
    manifest: (_, spec) => ({
      pnpm: {
        overrides: LINKED,
        onlyBuiltDependencies: spec.startsWith('git') ? [`nx-fixture-oracle@${spec}`] : [],
      },
    }),
    files: (store) => ({ '.npmrc': `store-dir=${store}\n` }),
  },
  'Yarn 1': {
    command: 'yarn',
    script: installed('yarn/bin/yarn.js'),
    protocol: 'link',
    args: [],
    manifest: yarnManifest,
    linkTo: withoutDependencies,
    files: (store) => ({
      '.yarnrc': `--offline true\ncache-folder "${store}"\ndisable-self-update-check true\n`,
    }),
  },
  'Yarn 4': modernYarn('node-modules'),
  "Plug'n'Play": modernYarn('pnp'),
} satisfies Record<string, Manager>;

export type ManagerName = keyof typeof MANAGERS;

/** Installs into a new folder: TypeScript, and the Nx and the package that are given. */
export async function installWith(name: ManagerName, files: Files, nx?: string, spec = '') {
  const manager: Manager = MANAGERS[name];
  const { command, script, protocol } = manager;
  const bin = makeFolder();
  if (script) writeScript(join(bin, command), `exec '${process.execPath}' '${script}' "$@"`);
  const env: Variables = {
    PATH: bin + delimiter + process.env.PATH,
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    // Nx would take the manager that started the tests for the workspace's.
    npm_config_user_agent: undefined,
  };
  const devDependencies = {
    typescript: `${protocol}:${installed('typescript')}`,
    ...(nx && { nx: `${protocol}:${manager.linkTo?.(nx) ?? nx}` }),
    ...(spec && { 'nx-fixture-oracle': spec }),
  };
  const root = writeFiles(makeFolder(files), {
    'package.json': {
      name: 'workspace',
      private: true,
      devDependencies,
      ...manager.manifest?.(nx, spec),
    },
    ...manager.files?.(makeFolder()),
  });
  const run = (...args: string[]) => execa(command, args, { cwd: root, env });
  await run('install', ...manager.args);
  return { root, env, run };
}
