import type { References } from '../../libs/model/index.js';
import { cli, cliJson } from './commands.js';

/** Python 3.12, the oldest with `sys.monitoring`. It has pytest, pytest-cov and pytest-xdist. */
export const WITH_PYTEST = 'python-with-pytest';

export const EXITS_WELL =
  'def claim_it_exits_well(snapshot):\n    assert snapshot.exit_code == 0\n';

export const commandsOf = (root: string, python = WITH_PYTEST) => ({
  run: (command: string, ...args: string[]) =>
    cli(root, [command, '.', '--python', python, ...args]),
  json: (command: string, ...args: string[]) =>
    cliJson(root, [command, '.', '--python', python, ...args]),
});

export async function freezeCalls(root: string, python = WITH_PYTEST, runs = '1') {
  for (const args of [
    ['observe', '--calls', '--runs', runs],
    ['crystallize', '--min-runs', runs],
  ]) {
    const { exitCode, stdout, stderr } = await commandsOf(root, python).run(
      args[0],
      ...args.slice(1),
    );
    if (exitCode !== 0) throw new Error(`${args[0]} failed: ${stdout}${stderr}`);
  }
  return root;
}

export async function observedIn(root: string, python = WITH_PYTEST) {
  const { references }: References = await commandsOf(root, python).json('references');
  return references.filter(({ basis }) => basis === 'observed');
}

/** Each observed reference as `name -> targets`. */
export const observedPairs = async (root: string) =>
  (await observedIn(root)).map(({ name, targets }) => `${name} -> ${targets.join(', ')}`);
