import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT, writeSafely } from '../../libs/files/index.js';
import { printFigure, printSeconds, race, type Contender, type Settings } from './measure.js';
import { realPython } from './peers.js';

const PACKAGE_FILES = [
  'dist',
  'python-helpers',
  'libs/languages/python/presets',
  'schemas',
  'package.json',
  'executors.json',
];

function makeWorkspace(root: string, fixtures: number): void {
  const write = (path: string, value: unknown): void =>
    writeSafely(join(root, path), typeof value === 'string' ? value : JSON.stringify(value));
  write('package.json', { name: 'bench' });
  write('nx.json', {
    plugins: ['nx-fixture-oracle/plugin'],
    analytics: false,
    neverConnectToCloud: true,
  });
  write('.gitignore', 'node_modules\n.nx\n.oracle\n');
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(join(PACKAGE_ROOT, 'node_modules/nx'), join(root, 'node_modules/nx'));
  for (const name of PACKAGE_FILES) {
    cpSync(join(PACKAGE_ROOT, name), join(root, 'node_modules/nx-fixture-oracle', name), {
      recursive: true,
    });
  }
  for (let index = 0; index < fixtures; index += 1) {
    const folder = `fixtures/f${index}`;
    write(`${folder}/oracle.config.json`, {});
    write(`${folder}/project.json`, {
      name: `f${index}`,
      targets: { noop: { executor: 'nx:noop', cache: true } },
    });
    write(`${folder}/main.py`, `from app import model\nNUMBER = ${index}\n`);
    write(`${folder}/app/__init__.py`, `NUMBER = ${index}\n`);
    write(`${folder}/app/model.py`, `from . import NUMBER\nprint(${index})\n`);
  }
}

export async function benchNx(settings: Settings): Promise<void> {
  const python = await realPython(settings);
  for (const fixtures of [200, 1000]) {
    const root = join(settings.scratch, `workspace-${fixtures}`);
    const data = `${root}-data`;
    makeWorkspace(root, fixtures);
    const env = {
      NX_DAEMON: 'false',
      NX_CACHE_DIRECTORY: join(data, 'cache'),
      NX_WORKSPACE_DATA_DIRECTORY: join(data, 'workspace'),
      FIXTURE_ORACLE_CACHE_DIR: join(data, 'parse'),
      PYTHON_FIXTURE_ORACLE_INTERPRETER: python,
    };
    const cached = (target: string): Contender => ({
      command: [join(PACKAGE_ROOT, 'node_modules/.bin/nx'), 'run-many', '-t', target],
      options: { cwd: root, env },
    });
    const prepare = (): void => {
      for (const folder of [data, join(root, '.oracle')])
        rmSync(folder, { recursive: true, force: true });
    };
    const times = await race(
      {
        'nx:noop, cold': { ...cached('noop'), prepare },
        'nx:noop, cached': cached('noop'),
        'oracle, cold': { ...cached('oracle'), prepare },
        'oracle, cached': cached('oracle'),
      },
      settings.runs,
    );
    console.log(`  ${fixtures} fixtures`);
    printSeconds(times);
    printFigure('cold / nx:noop', times['oracle, cold'] / times['nx:noop, cold'], 1.5);
    printFigure('cached / nx:noop', times['oracle, cached'] / times['nx:noop, cached'], 1.3);
  }
}
