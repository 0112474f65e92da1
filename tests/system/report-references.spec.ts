// Working through references in the report.
import { beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import {
  act,
  chooseTool,
  clipboard,
  follow,
  isSeen,
  paste,
  press,
  search,
  seriousViolations,
  textOf,
  texts,
  useBrowser,
  writeReport,
} from '../support/browser.js';
import { cli } from '../support/commands.js';
import { list, makeFolder, remove, under, writeFiles } from '../support/folders.js';
import { answering, NAMESAKES, server, withApp } from '../support/servers.js';

const { open } = useBrowser();

const MAIN = [
  '\uFEFFimport net',
  'def run(thing):',
  '    "😀 <b>"; net.load(), net.LIMIT',
  '    return len(thing.size)',
].join('\r\n');

const makeWorkspace = () =>
  makeFolder({
    'nx.json': {},
    ...under('app', { ...NAMESAKES, 'main.py': MAIN }),
    'oracle.tools.json': {
      tools: {
        mine: answering([
          [
            ['main.py', 1, 8],
            ['net.py', 1, 1],
          ],
          [
            ['main.py', 3, 14],
            ['main.py', 1, 8],
          ],
          [
            ['main.py', 3, 18],
            ['disk.py', 1, 5],
          ],
          [
            ['main.py', 3, 26],
            ['net.py', 1, 1],
          ],
          [
            ['main.py', 4, 12],
            ['net.py', 2, 5],
          ],
          [
            ['main.py', 4, 16],
            ['main.py', 2, 9],
          ],
          [
            ['main.py', 4, 22],
            ['net.py', 1, 1],
          ],
        ]),
        other: answering([
          [
            ['main.py', 3, 18],
            ['net.py', 2, 5],
          ],
        ]),
      },
    },
  });

const MARKS = [
  'net right',
  'net not judged',
  'load wrong',
  'net right',
  'LIMIT missed',
  'len phantom',
  'thing right',
  'size not judged',
];
const marksIn = (page: Page) =>
  page
    .locator('.text a[title]')
    .evaluateAll((all) => all.map((one) => `${one.textContent} ${one.getAttribute('title')}`));
const SOURCE = '#fixture=app&tool=mine&view=source&file=main.py';

let root: string, url: string;
beforeAll(async () => {
  root = makeWorkspace();
  url = await writeReport(root);
});

test('each name is marked for the chosen tool, and the text is as it was written', async () => {
  const page = await open(url + SOURCE);
  expect(await marksIn(page)).toEqual(MARKS);
  expect(await texts(page, '.text .row')).toEqual(MAIN.slice(1).split('\r\n'));
  await chooseTool(page, 'other');
  expect((await marksIn(page)).slice(0, 3)).toEqual(['net missed', 'net missed', 'load right']);
});

test("a name shows the true definition beside the tool's answer, also after a reload", async () => {
  const page = await open(url + SOURCE);
  await press(page, 'n');
  await page.reload();
  expect(await texts(page, '.text [aria-current]')).toEqual(['load']);
  expect(await texts(page, '.sides a, .sides pre')).toEqual([
    'net.py:2:5',
    'def load(): pass',
    'disk.py:1:5',
    'def load(): pass',
  ]);
  await chooseTool(page, 'other');
  expect(await texts(page, '.sides a, aside .command')).toEqual(['net.py:2:5', 'net.py:2:5']);
  await follow(page, '.sides a');
  expect(await textOf(page, 'aside')).toContain('It defines the function load');
  await act(page, () => page.goBack());
  expect(await texts(page, 'aside h3')).toEqual(['load at main.py:3:18']);
});

test('the arrow keys reach a name that is not judged, and it says why', async () => {
  const page = await open(url + SOURCE);
  await page.locator('.text .wrong').press('ArrowLeft');
  await press(page, 'Enter');
  expect(await textOf(page, 'aside')).toMatch(/stops at an import[^]*net\.py:1:1[^]*main\.py:1:8/);
});

test('findings are grouped as score groups them, the keys go through all, and a command runs', async () => {
  const printed = (await cli(root, ['score', '--tool', 'mine'])).stdout.match(
    /^ {2}\w+, \d+ name.*/gm,
  )!;
  const page = await open(`${url}#fixture=app&tool=mine`);
  expect(printed).toHaveLength(3);
  expect(await texts(page, '.group h3')).toEqual(
    printed.map((line) => line.trim().replace(',', '')),
  );
  const visited = [];
  for (let step = 0; step < 3; step += 1) {
    await press(page, 'n');
    visited.push(...(await texts(page, '.finding[aria-current] mark')));
  }
  expect(visited).toEqual(['LIMIT', 'len', 'load']);
  await search(page, 'disk');
  expect(await textOf(page, 'aside')).toContain('The search hides');

  const real = withApp(server(['by-name']));
  const other = await open(`${await writeReport(real)}#fixture=app&q=wrong`);
  await press(other, 'n');
  await other.keyboard.press('c');
  await other.getByText('Copied').waitFor();
  await paste(real, await clipboard(other));
  expect(list(real, 'fixtures/findings')).toEqual([expect.stringMatching(/^mine-main-load-3-16-/)]);
});

test('tools stand side by side by fixture, role and kind, and a cell leads to its findings', async () => {
  const page = await open(url);
  expect(await texts(page, 'tr:has(td:text-is("call")) .quiet')).toEqual([
    '1 wrong, 1 phantom',
    '1 right',
  ]);
  expect(await texts(page, 'tr:has(td:text-is("variable")) .quiet')).toEqual([
    '1 missed',
    '1 missed',
  ]);
  await follow(page, 'td a');
  await follow(page, '.tabs a:text-is("Tools")');
  await follow(page, 'tr:has(td:text-is("function")) a');
  expect(await texts(page, '.finding mark')).toEqual(['load']);
});

test('closing the details keeps the place, and the keys work from the choice of a tool', async () => {
  const page = await open(`${url}${SOURCE}&at=3:30`);
  await press(page, 'x');
  expect(await texts(page, '.text a:focus')).toEqual(['LIMIT']);
  await page.focus('#tool');
  await press(page, 'n');
  expect([await page.inputValue('#tool'), await texts(page, '.text a[aria-current]')]).toEqual([
    'mine',
    ['load'],
  ]);
});

test.each([
  ['view=findings', 'main.py:3:18', '.finding mark', ['load']],
  ['view=findings', './main.py:3', '.finding mark', ['LIMIT', 'load']],
  ['view=source', 'limit', 'td', ['main.py', '8', '1']],
  ['view=source&file=main.py', 'role:call', '.text .found', ['load', 'len']],
  ['view=graph', 'wrong', '.canvas .node text', ['main.py ✗1']],
])('in %s, a search for %s finds what it names', async (view, query, selector, found) => {
  const page = await open(`${url}#fixture=app&tool=mine&${view}`);
  await search(page, query);
  expect(await texts(page, selector)).toEqual(found);
});

test('a fixture that was never reviewed says so, and offers no empty list of changes', async () => {
  const page = await open(`${url}#fixture=app`);
  expect(await textOf(page, '.notice')).toMatch(/expected.json is missing.\s+To accept it, run/);
  expect(await texts(page, '.tabs a')).not.toContain('Drift');
});

test('a link to a name that has moved says so', async () => {
  const page = await open(`${url}${SOURCE}&at=3:18&name=save`);
  expect(await texts(page, '[role=alert]')).toEqual([expect.stringContaining('no name "save"')]);
});

test.each(['light', 'dark'])('axe finds nothing serious in the %s theme', async (theme) => {
  const chosen = `${SOURCE}&at=3:18`;
  for (const hash of [
    '#',
    chosen,
    `${SOURCE}&at=4:12&q=l`,
    chosen.replace('source', 'findings'),
    '#fixture=app&view=source',
    '#fixture=app&view=tools',
  ])
    expect(await seriousViolations(await open(`${url}${hash}&theme=${theme}`))).toEqual([]);
});

test('stored scores mark the same names, and none passes for right without its stored verdict', async () => {
  const own = makeWorkspace();
  for (const tool of ['mine', 'other']) await cli(own, ['score', '--tool', tool]);
  expect(await marksIn(await open((await writeReport(own, ['--stored'])) + SOURCE))).toEqual(MARKS);
  remove(own, '.oracle/app/oracle-score/verdicts.json');
  const page = await open((await writeReport(own, ['--stored'])) + SOURCE);
  expect(await marksIn(page)).toEqual(MARKS.map((mark) => mark.replace('right', 'not judged')));
  expect(await textOf(page, '.work')).toContain('Run score again');
});

test('a reference that has drifted makes the fixture drifted', async () => {
  const own = makeFolder(
    under('app', { ...NAMESAKES, 'oracle.config.json': { references: true } }),
  );
  await cli(own, ['update', 'app']);
  writeFiles(own, { 'app/main.py': 'import net\ndef run():\n    return net.load()\n' });
  const page = await open(`${await writeReport(own)}#fixture=app`);
  expect(await textOf(page, '.notice')).toContain('expected.references.txt is out of date');
  await follow(page, '.notice a');
  expect(await texts(page, '.work pre')).toEqual(['- main.py#run: read LIMIT -> net.py#LIMIT']);
});

test('the last of thousands of findings, on one long line or in a long file, can be reached', async () => {
  const files = {
    'oracle.config.json': {},
    'a.py': `v = 0\n${'v, '.repeat(30_000)}\n`,
    'b.py': `v = 0\n${'v\n'.repeat(3000)}`,
  };
  const page = await open(
    `${await writeReport(
      withApp(
        answering([
          [
            ['a.py', 2, 1],
            ['a.py', 1, 1],
          ],
        ]),
        files,
      ),
    )}#fixture=app`,
  );
  await follow(page, '.pages a:text-is("Last")');
  await follow(page, '.finding >> nth=-1');
  await follow(page, 'a:text-is("Show it in its file")');
  expect(await texts(page, 'aside h3')).toEqual(['v at b.py:3001:1']);
  expect(await isSeen(page, '.text [aria-current]')).toBe(true);
  await act(page, () => page.goto(page.url().replace('b.py&at=3001:1', 'a.py&at=2:89998')));
  expect(await isSeen(page, '.text [aria-current]')).toBe(true);
  expect(await page.locator('.text a').count()).toBeLessThan(25_000);
});
