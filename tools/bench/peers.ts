import { cpSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { execa } from 'execa';
import { isFile, isFolder, PACKAGE_ROOT } from '../../libs/files/index.js';
import { findCommands } from '../../libs/process/index.js';
import type { Settings } from './measure.js';

export const CLI = [process.execPath, join(PACKAGE_ROOT, 'dist/cli.js')];

export const ZOD_SOURCES = join(PACKAGE_ROOT, 'node_modules/zod/src');

const PEERS = join(PACKAGE_ROOT, 'build/peers');

const createEnvironment = (folder: string, packages: string[]): Promise<unknown> =>
  execa('micromamba', ['create', '-y', '-p', folder, '-c', 'conda-forge', ...packages]);

/** The tools from npm that have presets, installed on first use. It gives their `bin` folder. */
export async function installNodePeers(): Promise<string> {
  const cwd = join(PACKAGE_ROOT, 'tests/peers');
  if (!isFolder(join(cwd, 'node_modules'))) await execa('npm', ['ci', '--ignore-scripts'], { cwd });
  return join(cwd, 'node_modules/.bin');
}

/** An environment with ruff, grimp and SymPy, installed on first use. It gives its `bin` folder. */
export async function installPythonPeers(): Promise<string> {
  const bin = join(PEERS, 'bin');
  if (isFile(join(bin, 'ruff'))) return bin;
  console.log('Installing ruff, grimp and SymPy in build/peers…');
  const packages = ['ruff', 'grimp', 'sympy==1.14.0'];
  if (findCommands('micromamba', process.env).length > 0) {
    await createEnvironment(PEERS, packages);
  } else {
    await execa('python3', ['-m', 'venv', PEERS]);
    await execa(join(bin, 'python'), ['-m', 'pip', 'install', ...packages]);
  }
  return bin;
}

// flask's tests use a private name that pytest 9.1 no longer has.
const PROJECTS =
  'python=3.13 pytest=8 flask=3.1.3 python-dotenv asgiref sqlparse networkx=3.6.1 django=6.0.3 sympy=1.14.0 hypothesis numpy scipy';

/** An environment in which real projects and their tests run. It gives its interpreter. */
export async function installProjects(): Promise<string> {
  const folder = join(PACKAGE_ROOT, 'build/projects');
  const python = join(folder, 'bin/python');
  if (isFile(python)) return python;
  console.log('Installing pytest and the projects in build/projects…');
  await createEnvironment(folder, PROJECTS.split(' '));
  return python;
}

const SERVERS = 'python=3.13 ty=0.0.28 pyrefly=0.59 jedi=0.20 universal-ctags=6.2';

/** Every tool that has a preset for references. It gives a PATH with them, and a Python with jedi. */
export async function installServers(): Promise<{ env: { PATH: string }; python: string }> {
  const folder = join(PACKAGE_ROOT, 'build/servers');
  const python = join(folder, 'bin/python');
  if (!isFile(python)) {
    console.log('Installing ty, pyrefly, jedi and ctags in build/servers…');
    await createEnvironment(folder, SERVERS.split(' '));
  }
  const bins = [await installNodePeers(), join(folder, 'bin'), process.env.PATH];
  return { env: { PATH: bins.join(delimiter) }, python };
}

/** Packages that ship their TypeScript sources. It gives their `node_modules`. */
export async function installNodeProjects(): Promise<string> {
  const folder = join(PACKAGE_ROOT, 'build/node-projects');
  const packages = ['rxjs@7.8.2', '@tanstack/query-core@5.90.2'];
  if (!isFolder(folder))
    await execa('npm', ['install', '--ignore-scripts', '--prefix', folder, ...packages]);
  return join(folder, 'node_modules');
}

export async function packageFolder(python: string, name: string): Promise<string> {
  const script = `import importlib.util as u; print(u.find_spec("${name}").submodule_search_locations[0])`;
  return (await execa(python, ['-c', script])).stdout;
}

/** A copy of the tree that was given, or else of SymPy, which the benchmark may edit. */
export async function copyPythonTree({ tree, scratch }: Settings): Promise<string> {
  const from = tree ?? (await packageFolder(join(await installPythonPeers(), 'python'), 'sympy'));
  const copy = join(scratch, 'tree');
  const to = isFile(join(from, '__init__.py')) ? join(copy, basename(from)) : copy;
  cpSync(from, to, {
    recursive: true,
    filter: (path) => !/^(__pycache__|\.git)$/.test(basename(path)),
  });
  return copy;
}

/** The program itself, so that a version manager's shim is timed for nobody. */
export async function realPython({ python = 'python3' }: Settings): Promise<string> {
  const script = 'import sys; print(sys.executable); print(sys.version.split()[0])';
  const [path, version] = (await execa(python, ['-c', script])).stdout.split('\n');
  console.log(`  Python ${version}`);
  return path!;
}
