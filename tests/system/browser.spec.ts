import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { chromium, type Browser } from 'playwright-core';
import { findCommands } from '../../libs/process/index.js';
import { cli } from '../support/commands.js';
import { edge, makeFolder, REPOSITORY, under } from '../support/folders.js';
import { installed } from '../support/nx.js';
import { withTool } from '../support/tools.js';

const ODD = '<img src=x onerror=alert(1)> "a" & `b` #1; [c].py';
let browser: Browser;

beforeAll(async () => {
  const [executablePath] = findCommands('chromium', process.env);
  if (!executablePath) throw new Error('The system tests need chromium on the PATH.');
  browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
});
afterAll(() => browser.close());

async function openReport(root: string, ...dirs: string[]) {
  const out = join(makeFolder(), 'report.html');
  expect((await cli(root, ['report', ...dirs, '--out', out])).exitCode).toBe(0);
  const page = await (await browser.newContext({ offline: true })).newPage();
  const faults: string[] = [];
  page
    .on('pageerror', (error) => faults.push(error.message))
    .on('console', (message) => faults.push(message.text()));
  await page.goto(pathToFileURL(out).href);
  return { page, faults };
}

test('the report shows each state, marks each kind of edge, and works by keyboard with text as text', async () => {
  const root = withTool(
    {
      ...under('app', {
        'oracle.config.json': {},
        [ODD]: 'import b  # </script><b>bold</b>\nlog("c")\n',
        'b.py': 'from c import x',
        'c.py': '',
        'expected.json': [edge('b.py', 'c.py'), edge('c.py', 'b.py')],
      }),
      ...under('broken', { 'oracle.config.json': {}, 'a.py': 'def (' }),
      ...under('fine', { 'oracle.config.json': {}, 'a.py': '', 'expected.json': [] }),
      'pinned/oracle.config.json': { source: { git: '../none', commit: 'a'.repeat(40) } },
    },
    'linkAll(/^import (\\w+) /g); linkAll(/"(\\w+)"/g);',
  );
  const { page, faults } = await openReport(root);
  expect(await page.locator('td .tag').allTextContents()).toEqual([
    '± drifted',
    '✗ failed',
    '✓ current',
    '– skipped',
  ]);
  await page.getByText('✗ precision 0.500, recall 0.500').press('Enter');
  await page.locator('.canvas svg').waitFor();
  expect((await page.locator('.canvas .edge text').allTextContents()).sort()).toEqual([
    '+',
    '?',
    '×',
    '−',
  ]);
  await page.locator('.canvas .added').press('Enter');
  expect(await page.locator('aside h3, aside pre').allTextContents()).toEqual([
    `${ODD} → b.py`,
    'import b  # </script><b>bold</b>',
  ]);
  await page.locator('.canvas .missed').press(' ');
  expect(await page.locator('aside .command').textContent()).toMatch(
    /^fixture-oracle shrink app --tool mine --source b\.py/,
  );
  await page.keyboard.press('/');
  await page.keyboard.type('phantom');
  await page.getByRole('heading', { name: '1 edge' }).waitFor();
  expect([await page.locator('img, b').count(), faults]).toEqual([0, []]);

  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  await page.locator('#theme').click();
  expect(await background()).toBe(light);
});

test('5,000 files open folded, also from one flat folder, and a folder opens', async () => {
  const files = Array.from({ length: 5000 }, (_, index) => [
    `flat/m${index}.py`,
    `import flat.m${(index * 7 + 1) % 5000}`,
  ]);
  const { page, faults } = await openReport(
    makeFolder({ 'oracle.config.json': {}, ...Object.fromEntries(files) }),
  );
  await page.locator('td a').first().click();
  for (let depth = 0; depth < 2; depth += 1)
    await page.locator('.canvas .folder:not(.outside)').first().press('Enter');
  expect(await page.locator('.canvas .node:not(.folder)').count()).toBeGreaterThan(0);
  expect(await page.locator('*').count()).toBeLessThan(2500);
  expect(faults).toEqual([]);
});

test("this repository's report has the example tool's findings", async () => {
  const { page } = await openReport(REPOSITORY, 'fixtures');
  await page.getByRole('link', { name: 'python-basics' }).click();
  await page.locator('.canvas svg').waitFor();
  expect(await page.locator('.canvas .phantom').count()).toBe(3);
});

test('Graphviz and Mermaid read the diagrams, with odd names as text', async () => {
  const root = makeFolder({
    [ODD]: 'import end\ndef go():\n    import b',
    'end.py': '',
    'b.py': '',
    'oracle.overrides.json': { manualEdges: [edge('b.py', 'end.py', '"|--> x')] },
  });
  const print = async (format: string) =>
    (await cli(root, ['graph', '.', '--format', format])).stdout;
  const page = await browser.newPage();
  await page.setContent((await execa('dot', ['-Tsvg'], { input: await print('dot') })).stdout);
  expect(await page.locator('.node text').allTextContents()).toEqual([ODD, 'b.py', 'end.py']);
  await page.addScriptTag({ path: installed('mermaid/dist/mermaid.min.js') });
  await page.evaluate(
    `mermaid.render('drawn', ${JSON.stringify(await print('mermaid'))}).then(({ svg }) => { document.body.innerHTML = svg; })`,
  );
  // Mermaid wraps a long label at its spaces.
  const unspaced = (labels: string[]) => labels.map((label) => label.replaceAll(' ', ''));
  expect(unspaced(await page.locator('.node text').allTextContents())).toEqual(
    unspaced([ODD, 'b.py', 'end.py']),
  );
  expect(await page.locator('.flowchart-link').count()).toBe(3);
});
