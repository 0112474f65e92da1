import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { makeRepository, PYTHON, type Variables } from './commands.js';
import { exists, makeFolder, readJson, REPOSITORY, writeFiles, type Files } from './folders.js';

export const NX_JSON = { analytics: false, neverConnectToCloud: true, defaultBase: 'main' };

/** A package that this repository has installed, so that a test needs no registry. */
export const installed = (name: string) => join(REPOSITORY, 'node_modules', name);

/** Each major version of Nx that is supported, and where it is installed. */
export const NX_MAJORS = {
  21: join(REPOSITORY, 'tests/older-nx/21/node_modules/nx'),
  22: join(REPOSITORY, 'tests/older-nx/22/node_modules/nx'),
  23: join(REPOSITORY, 'tests/older-nx/23/node_modules/nx'),
  24: installed('nx'),
};

/** `TEST_NX` names the folder of another Nx, to try any test with it. */
const USUAL_NX = process.env.TEST_NX ?? installed('nx');

export const npm = (cwd: string, ...args: string[]) =>
  execa('npm', [...args, '--offline', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd });

export async function pack(folder = REPOSITORY) {
  const destination = makeFolder();
  const { stdout } = await npm(folder, 'pack', '--json', '--pack-destination', destination);
  return join(destination, JSON.parse(stdout)[0].filename);
}

/** The packed package, made once for the whole run. */
export async function tarball() {
  const path = join(process.env.TEST_SCRATCH!, 'nx-fixture-oracle.tgz');
  if (!exists(path)) renameSync(await pack(), path);
  return path;
}

export function manifest(dependencies: Record<string, string>, protocol = 'file') {
  const linked = Object.entries(dependencies).map(([name, spec]) => [
    name,
    spec || `${protocol}:${installed(name)}`,
  ]);
  return { name: 'workspace', private: true, devDependencies: Object.fromEntries(linked) };
}

/** A workspace with the real Nx, and a cache of its own. */
export class Workspace {
  readonly env: Variables;

  constructor(readonly root: string) {
    const data = makeFolder();
    this.env = {
      NX_DAEMON: 'false',
      NX_CACHE_DIRECTORY: join(data, 'cache'),
      NX_WORKSPACE_DATA_DIRECTORY: join(data, 'data'),
      NX_SKIP_PROVENANCE_CHECK: 'true',
      PYTHON_FIXTURE_ORACLE_INTERPRETER: PYTHON,
    };
  }

  /** Installs the packed package and registers its plugin, as `nx add` does. */
  static async create(files: Files, nx = USUAL_NX) {
    const dependencies = {
      nx: `file:${nx}`,
      typescript: '',
      'nx-fixture-oracle': `file:${await tarball()}`,
    };
    const root = makeFolder({
      'package.json': manifest(dependencies),
      'nx.json': NX_JSON,
      '.gitignore': 'node_modules\n.nx\n',
    });
    await npm(root, 'install');
    const workspace = new Workspace(root);
    await workspace.succeed(['g', 'nx-fixture-oracle:init']);
    workspace.write(files);
    await makeRepository(root);
    return workspace;
  }

  at(path: string) {
    return join(this.root, path);
  }

  write(files: Files) {
    writeFiles(this.root, files);
  }

  configure(options: object) {
    const plugins = [{ plugin: 'nx-fixture-oracle/plugin', options }];
    this.write({ 'nx.json': { ...readJson(this.root, 'nx.json'), plugins } });
  }

  async nx(args: string[], env: Variables = {}) {
    const { all, stdout, exitCode } = await execa(this.at('node_modules/.bin/nx'), args, {
      cwd: this.root,
      env: { ...this.env, ...env },
      all: true,
      reject: false,
      stdin: 'ignore',
    });
    return { exitCode, stdout, output: stripVTControlCharacters(all) };
  }

  async succeed(args: string[], env: Variables = {}) {
    const result = await this.nx(args, env);
    if (result.exitCode !== 0) throw new Error(`nx ${args.join(' ')} failed:\n${result.output}`);
    return result;
  }

  /** Runs a target for all projects, and sorts the tasks by what became of them. */
  async run(target: string, env: Variables = {}, args = ['run-many']) {
    const result = await this.nx([...args, '-t', target, '--outputStyle=static'], env);
    const tasks = [
      ...result.output.matchAll(
        /^> nx run (.+?:\S+)(?: --\S+)*( +\[(?:local|remote|existing).*)?$/gm,
      ),
    ];
    const ids = (isCached: boolean) =>
      tasks
        .filter((match) => Boolean(match[2]) === isCached)
        .map((match) => match[1].replaceAll('"', ''))
        .sort();
    // Nx announces a batch of one task twice.
    return { ...result, ran: [...new Set(ids(false))], cached: ids(true) };
  }
}
