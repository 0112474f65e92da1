import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { codeBlocks } from '../support/docs.js';
import { makeFolder } from '../support/folders.js';
import { manifest, npm, NX_JSON, tarball, Workspace } from '../support/nx.js';
import { PEER_BIN } from '../support/tools.js';

test("the tutorial's commands do what it says, in an empty workspace", async () => {
  const cwd = makeFolder({
    'package.json': manifest({ nx: '', typescript: '' }),
    'nx.json': NX_JSON,
    '.gitignore': 'node_modules\n',
  });
  await npm(cwd, 'install');
  const env = {
    ...new Workspace(cwd).env,
    PACKAGE: `file:${await tarball()}`,
    PATH: `${process.env.PATH}:${PEER_BIN}`,
    npm_config_offline: 'true',
    NO_COLOR: '1',
  };
  const lines = codeBlocks('docs/tutorial.md', 'sh').join('').trim().split('\n');
  expect(lines.length).toBeGreaterThan(15);
  for (const line of lines) {
    const [, verdict, text = ''] = / # (has|fails with): (.+)$/.exec(line) ?? [];
    const { exitCode, all } = await execa('sh', ['-c', line], {
      cwd,
      env,
      all: true,
      reject: false,
      stdin: 'ignore',
    });
    expect({ line, exitCode, all }).toEqual({
      line,
      exitCode: verdict === 'fails with' ? 1 : 0,
      all: expect.stringContaining(text),
    });
  }
});
