// Gives the whole run one scratch folder, and an environment that chooses nothing by itself.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const STEERING =
  /^(CI$|GITHUB_|GIT_|NX_|FIXTURE_ORACLE_|PYTHON_FIXTURE_|VIRTUAL_ENV$|CONDA_PREFIX$|FORCE_COLOR$)/;

function findPython() {
  for (const command of ['python3', 'python']) {
    try {
      return execFileSync(command, ['-c', 'import sys; print(sys.executable)']).toString().trim();
    } catch {
      continue;
    }
  }
  throw new Error('The tests need python3 or python on the PATH.');
}

export default function setUp() {
  for (const name of Object.keys(process.env)) if (STEERING.test(name)) delete process.env[name];
  // No test reaches the network, and every Node process would read these as it starts.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'oracle-test-')));
  Object.assign(process.env, {
    TEST_SCRATCH: scratch,
    TEST_PYTHON: findPython(),
    FIXTURE_ORACLE_CACHE_DIR: join(scratch, 'parse-cache'),
    GIT_CONFIG_GLOBAL: join(scratch, 'no-git-config'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
  });
}
