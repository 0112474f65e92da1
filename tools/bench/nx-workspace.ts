// A workspace of many small fixtures, with this package installed in it.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  expandInputs,
  isFolder,
  PACKAGE_NAME,
  PACKAGE_ROOT,
  writeSafely,
} from '../../libs/files/index.js';
import { ALWAYS_SKIPPED, BUILT_IN_CODE } from '../../libs/language/registry/index.js';
import { readResult } from '../../libs/oracle/formats/index.js';
import { locateFixture } from '../../libs/oracle/index.js';
import type { Contender } from './measure.js';
import type { Outputs } from './nx-floor.js';

/** The files of one fixture. No two fixtures have the same text, so none is another's cache hit. */
export type Sample = (index: number) => Record<string, string>;

export const PYTHON_SAMPLE: Sample = (index) => ({
  'main.py': `from app import model\nNUMBER = ${index}\n`,
  'app/__init__.py': `NUMBER = ${index}\n`,
  'app/model.py': `from . import NUMBER\nprint(${index})\n`,
});

function installPackage(root: string): void {
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(join(PACKAGE_ROOT, 'node_modules/nx'), join(root, 'node_modules/nx'));
  const code = expandInputs(BUILT_IN_CODE, PACKAGE_ROOT, ALWAYS_SKIPPED, PACKAGE_NAME);
  for (const name of ['dist', 'schemas', 'package.json', 'executors.json', ...code]) {
    cpSync(join(PACKAGE_ROOT, name), join(root, 'node_modules', PACKAGE_NAME, name), {
      recursive: true,
    });
  }
}

export class Workspace {
  private readonly data: string;

  constructor(
    private readonly root: string,
    private readonly python: string,
  ) {
    this.data = `${root}-data`;
    this.write('package.json', { name: 'bench' });
    this.write('nx.json', {
      plugins: [`${PACKAGE_NAME}/plugin`],
      analytics: false,
      neverConnectToCloud: true,
    });
    this.write('.gitignore', 'node_modules\n.nx\n.oracle\n');
    installPackage(root);
  }

  private write(path: string, value: unknown): void {
    writeSafely(join(this.root, path), typeof value === 'string' ? value : JSON.stringify(value));
  }

  withFixtures(fixtures: number, sample: Sample): this {
    for (let index = 0; index < fixtures; index += 1) {
      const files = {
        'oracle.config.json': {},
        'project.json': {
          name: `f${index}`,
          targets: {
            noop: { executor: 'nx:noop', cache: true },
            floor: {
              executor: 'floor:write',
              cache: true,
              outputs: [`{workspaceRoot}/.oracle/f${index}/floor`],
            },
          },
        },
        ...sample(index),
      };
      for (const [path, value] of Object.entries(files))
        this.write(`fixtures/f${index}/${path}`, value);
    }
    return this;
  }

  /** Installs the executor of the target `floor`, with the outputs that `oracle` has written. */
  installFloor(): void {
    const top = join(this.root, '.oracle');
    const filesOf = (folder: string): Outputs[string] =>
      Object.fromEntries(
        readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
      );
    const projects = readdirSync(top).filter((name) => isFolder(join(top, name)));
    const write = {
      schema: './schema.json',
      implementation: './floor.js#batch',
      batchImplementation: './floor.js#batch',
      preferBatch: true,
    };
    const files = {
      'package.json': { name: 'floor', type: 'module', executors: './executors.json' },
      'executors.json': { executors: { write } },
      'schema.json': { properties: {} },
      'floor.js': readFileSync(join(PACKAGE_ROOT, 'build/nx-floor.js'), 'utf8'),
      'outputs.json': Object.fromEntries(
        projects.map((name) => [name, filesOf(join(top, name, 'oracle'))]),
      ),
    };
    for (const [name, value] of Object.entries(files))
      this.write(`node_modules/floor/${name}`, value);
  }

  /** A run that skips its fixtures, for want of a toolchain, would be timed as very fast. */
  expectEdges(): void {
    const result = readResult(locateFixture(join(this.root, 'fixtures/f0'), this.root), 'oracle');
    if ('skipped' in result) throw new Error(result.skipped);
    if (result.graph.edges.length === 0)
      throw new Error(`${this.root} has a fixture with no edge.`);
  }

  /** A run of a target, with whatever the caches hold. */
  cached(target: string): Contender {
    const env = {
      NX_DAEMON: 'false',
      NX_CACHE_DIRECTORY: join(this.data, 'nx/cache'),
      NX_WORKSPACE_DATA_DIRECTORY: join(this.data, 'nx/workspace'),
      FIXTURE_ORACLE_CACHE_DIR: join(this.data, 'parse'),
      PYTHON_FIXTURE_ORACLE_INTERPRETER: this.python,
    };
    return {
      command: [join(PACKAGE_ROOT, 'node_modules/.bin/nx'), 'run-many', '-t', target],
      options: { cwd: this.root, env },
    };
  }

  /** A run with no result in any cache. A language's helper must be built again, unless it is kept. */
  cold(target: string, { keepsHelpers = false } = {}): Contender {
    const parsed = join(this.data, 'parse');
    const prepare = (): void => {
      const entries =
        keepsHelpers && isFolder(parsed)
          ? readdirSync(parsed)
              .filter((name) => name !== 'helpers')
              .map((name) => join(parsed, name))
          : [parsed];
      for (const folder of [join(this.data, 'nx'), join(this.root, '.oracle'), ...entries])
        rmSync(folder, { recursive: true, force: true });
    };
    return { ...this.cached(target), prepare };
  }
}
