import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { isFolder } from '../../libs/files/index.js';
import { InputError } from '../../libs/model/index.js';
import { withOracle } from '../../libs/oracle/index.js';
import { PROJECTS, type Project } from './calls/projects.js';
import { benchPyCG } from './calls/pycg.js';
import { benchSuite } from './calls/suites.js';
import type { Settings } from './measure.js';
import { installProjects, packageFolder, realPython } from './peers.js';

const MOST_RUNS = 3;

const copy = (from: string, to: string): void =>
  cpSync(from, to, {
    recursive: true,
    filter: (path) => !/^(__pycache__|\.git)$/.test(basename(path)),
  });

async function obtain({ name, clone }: Project, root: string, python: string): Promise<void> {
  if (clone) {
    await execa('git', ['init', '-q', root]);
    await execa('git', ['fetch', '-q', '--depth=1', clone.url, clone.ref], { cwd: root });
    await execa('git', ['checkout', '-q', 'FETCH_HEAD'], { cwd: root });
    return;
  }
  copy(await packageFolder(python, name), join(root, name));
}

/** `--tree` is a checkout of one of the projects, and only that one is measured then. */
export async function benchCalls({ tree, scratch, runs, ...settings }: Settings): Promise<void> {
  const chosen = PROJECTS.filter(({ mark }) => !tree || isFolder(join(tree, mark)));
  if (chosen.length === 0)
    throw new InputError(`${tree} holds none of ${PROJECTS.map(({ mark }) => mark).join(', ')}.`);
  const python = await realPython({
    runs,
    scratch,
    python: settings.python ?? (await installProjects()),
  });
  for (const project of chosen) {
    const { name, scenario, path = '.' } = project;
    const root = join(scratch, name);
    console.log(`  ${name}`);
    if (tree) copy(tree, root);
    else await obtain(project, root, python);
    await withOracle({ toolchains: { python: { toolchain: python } } }, (oracle) =>
      scenario
        ? benchSuite(oracle, { root, scenario, path }, python, Math.min(runs, MOST_RUNS))
        : benchPyCG(oracle, root, scratch),
    );
  }
}
