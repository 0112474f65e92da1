import { cpSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { consoleSteps, PAGES } from '../support/docs.js';
import { exists, makeFolder } from '../support/folders.js';
import { Workspace } from '../support/nx.js';

let empty: Workspace;
beforeAll(async () => {
  empty = await Workspace.create({});
});

/** In what a page shows, `…` stands for any text. */
function patternOf(shown: string) {
  const parts = shown.trim().split(/\n?…\n?/);
  const escaped = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${escaped.join('[^]*')}$`);
}

test.each(PAGES.filter((page) => consoleSteps(page).length > 0))(
  'the example in %s prints what the page shows',
  async (page) => {
    const workspace = new Workspace(makeFolder());
    cpSync(empty.root, workspace.root, { recursive: true });
    const env = {
      ...workspace.env,
      PATH: `${workspace.at('node_modules/.bin')}:${process.env.PATH}`,
    };
    let status = 0;
    for (const { command, shown } of consoleSteps(page)) {
      const file = /^cat (\S+)$/.exec(command)?.[1];
      if (file && !exists(workspace.at(file))) workspace.write({ [file]: shown });
      const { stdout, exitCode } = await execa(
        'sh',
        ['-c', `exec 2>&1; (exit ${status}); ${command}`],
        {
          cwd: workspace.root,
          env,
          reject: false,
          stdin: 'ignore',
        },
      );
      status = exitCode!;
      const printed = stripVTControlCharacters(stdout).replace(/ +$/gm, '').trim();
      expect([command, printed]).toEqual([command, expect.stringMatching(patternOf(shown))]);
    }
  },
);
