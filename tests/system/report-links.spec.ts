// The address holds the report's whole state.
import { beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import {
  act,
  chooseTool,
  clipboard,
  follow,
  press,
  search,
  textOf,
  texts,
  useBrowser,
  writeReport,
} from '../support/browser.js';
import { makeFolder, under, writeFiles } from '../support/folders.js';
import { plantedTool, withTool } from '../support/tools.js';

const { open } = useBrowser();
const modules = (folder: string) =>
  Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`${folder}/m${at}.py`, '']));
const tool = (file: string) => ({ command: [process.execPath, `{workspaceRoot}/${file}`] });

const makeWorkspace = () =>
  withTool(
    {
      'right.cjs': plantedTool(),
      'oracle.tools.json': { tools: { right: tool('right.cjs'), 'a b/%': tool('tool.cjs') } },
      ...under('shop/app', {
        'oracle.config.json': {},
        ...modules('one'),
        ...modules('two'),
        'one/m0.py': 'import one.m1\nlog("two.m2")\n',
      }),
    },
    'linkAll(/"([\\w.]+)"/g);',
  );

let url: string;
beforeAll(async () => {
  url = await writeReport(makeWorkspace());
});

const sight = async (page: Page) => ({
  text: await textOf(page, 'main'),
  controls: [await page.inputValue('#search'), await page.inputValue('#tool')],
  marked: await texts(page, '[aria-current]'),
  background: await page.evaluate('getComputedStyle(document.body).backgroundColor'),
});

test('a reload, a copied link, Back and Forward each give the same view', async () => {
  const page = await open(url);
  await follow(page, 'td a:has-text("✓")');
  const seen = [await sight(page)];
  for (const step of [
    () => chooseTool(page, 'a b/%'),
    () => follow(page, '.canvas .folder'),
    () => follow(page, '.canvas .phantom'),
    () => follow(page, 'aside .items a'),
    () => search(page, 'm0'),
    () => act(page, () => page.click('#theme')),
  ]) {
    await step();
    expect(await sight(page)).not.toEqual(seen.at(-1));
    seen.push(await sight(page));
  }
  expect(seen.at(-1)!.text).toMatch(
    /All files\s+one\/[^]*one\/m0.py → two\/m2.py[^]*reports this edge/,
  );

  await page.getByRole('button', { name: 'Copy link' }).press('Enter');
  await page.getByText('Copied').waitFor();
  expect(await sight(await open(await clipboard(page)))).toEqual(seen.at(-1));
  await page.reload();
  expect(await sight(page)).toEqual(seen.at(-1));
  for (const earlier of seen.slice(0, -1).reverse()) {
    await act(page, () => page.goBack());
    expect(await sight(page)).toEqual(earlier);
  }
  await act(page, () => page.goForward());
  expect(await sight(page)).toEqual(seen[1]);
});

test('a link keeps its fixture and its tool when a new fixture takes its place and its name', async () => {
  const [root, folder] = [makeWorkspace(), makeFolder()];
  const page = await open(await writeReport(root, [], folder));
  await follow(page, 'td a');
  await press(page, 'n');
  const before = await textOf(page, 'aside');
  expect(before).toContain('one/m0.py → two/m2.py');
  writeFiles(root, under('shop-app', { 'oracle.config.json': {}, 'a.py': '' }));
  await writeReport(root, [], folder);
  await page.reload();
  expect(await textOf(page, 'h1')).toMatch(/^shop-app-\w{6}/);
  expect(await textOf(page, 'aside')).toBe(before);
});

test("the first release's links still open", async () => {
  const page = await open(`${url}#0/${encodeURIComponent('a b/%')}`);
  expect([await page.inputValue('#tool'), await texts(page, '[role=alert]')]).toEqual([
    'a b/%',
    [],
  ]);
  expect(page.url()).toContain('#fixture=shop/app&tool=');
});

test.each([
  ['#99', 'no fixture "#99"'],
  ['#0/%', 'no score of a tool named "%"'],
  ['#fixture=gone', 'no fixture "gone"'],
  ['#fixture=shop/app&tool=constructor', 'no score of a tool named "constructor"'],
  ['#fixture=shop/app&view=source', 'no view named "source"'],
  ['#fixture=shop/app&folder=three/', 'no folder "three/"'],
  ['#fixture=shop/app&file=gone.py', 'no file or folder "gone.py"'],
  ['#fixture=shop/app&source=a.py&target=b.py', 'no edge a.py → b.py'],
  ['#fixture=shop/app&view=findings&group=odd', 'no findings in the group "odd"'],
  ['#theme=pink', 'no theme named "pink"'],
  ['#%E0%A4%A', 'means nothing'],
])(
  'the link %s says what the report lacks, and shows no pass in its place',
  async (hash, words) => {
    const page = await open(url + hash);
    expect(await texts(page, '[role=alert]')).toEqual([expect.stringContaining(words)]);
    expect([await page.locator('h1').count(), await texts(page, '.controls .good')]).toEqual([
      1,
      [],
    ]);
  },
);

test('the details follow the tool and the search', async () => {
  const page = await open(`${url}#fixture=shop/app`);
  await press(page, 'n');
  expect(await textOf(page, 'aside')).toContain('shrink');
  await search(page, 'm19');
  expect(await textOf(page, 'aside')).toContain('The search hides');
  await follow(page, 'aside a');
  expect([await page.inputValue('#search'), await texts(page, 'aside h3')]).toEqual([
    '',
    ['one/m0.py → two/m2.py'],
  ]);
  await chooseTool(page, 'right');
  expect(await texts(page, 'aside .command, aside [role=alert]')).toEqual([
    'The oracle has no edge one/m0.py → two/m2.py, and right has no such phantom.',
  ]);
});

test("the theme follows the system's until it is chosen", async () => {
  const page = await open(`${url}#fixture=shop/app`);
  const { background: light } = await sight(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect((await sight(page)).background).not.toBe(light);
  await act(page, () => page.click('#theme'));
  await follow(page, 'header a');
  await follow(page, 'td a');
  expect((await sight(page)).background).toBe(light);
});
