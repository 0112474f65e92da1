import { expect, test } from '@jest/globals';
import { makeFolder, under, writeFiles } from '../support/folders.js';
import { sayLanguage } from '../support/languages.js';
import { Workspace } from '../support/nx.js';

test("a tool's version is hashed for each fixture, where it depends on the fixture", async () => {
  const versions = makeFolder({ one: '1', two: '1' });
  const fixture = (name: string) =>
    under(`fixtures/${name}`, {
      'oracle.config.json': { env: { SAY: `${versions}/${name}` } },
      'a.say': '',
    });
  const workspace = await Workspace.create({
    'oracle.defaults.json': { languagePackages: ['./say.mjs'] },
    'oracle.tools.json': {
      tools: { mine: { command: ['echo', '{}'], version: ['cat', '{home}'] } },
    },
    'say.mjs': sayLanguage({
      parts: "placeholders: ['home']",
      methods: 'toolValues: ({ config }) => ({ values: { home: [config.env.SAY] } })',
    }),
    ...fixture('one'),
    ...fixture('two'),
  });
  expect((await workspace.run('oracle-score')).exitCode).toBe(0);
  expect((await workspace.run('oracle-score')).ran).toEqual([]);
  for (const name of ['two', 'one']) {
    writeFiles(versions, { [name]: '2' });
    expect((await workspace.run('oracle-score')).ran).toContain(`${name}:oracle-score`);
  }
});

test("each fixture's toolchain is hashed, although its package says that all have the same", async () => {
  const versions = makeFolder({ one: '1', two: '1' });
  const fixture = (name: string) =>
    under(`fixtures/${name}`, {
      'oracle.config.json': { env: { SAY: `${versions}/${name}` } },
      'a.say': '',
    });
  const workspace = await Workspace.create({
    'oracle.defaults.json': { languagePackages: ['./say.mjs'] },
    'say.mjs': sayLanguage({
      parts: 'inputs: () => ({ choice: null })',
      methods: "identify: ({ caller }) => fs.readFileSync(caller.environment.SAY, 'utf8')",
    }),
    ...fixture('one'),
    ...fixture('two'),
  });
  await workspace.run('oracle');
  expect((await workspace.run('oracle')).cached).toEqual(['one:oracle', 'two:oracle']);
  for (const name of ['two', 'one']) {
    writeFiles(versions, { [name]: '2' });
    expect((await workspace.run('oracle')).ran).toContain(`${name}:oracle`);
  }
});
