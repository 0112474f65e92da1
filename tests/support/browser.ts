import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { execa } from 'execa';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { findCommands } from '../../libs/process/index.js';
import { CLI, cli, PYTHON } from './commands.js';
import { makeFolder, read, writeScript } from './folders.js';
import { installed } from './nx.js';

export const ODD = '<img src=x onerror=alert(1)> "a" & `b` #1; [c].py';

/** Gives the `file://` address of the page. */
export async function writeReport(root: string, args: string[] = [], folder = makeFolder()) {
  const out = join(folder, 'report.html');
  expect(await cli(root, ['report', ...args, '--out', out])).toMatchObject({ exitCode: 0 });
  return pathToFileURL(out).href;
}

/** Any error or message in a page fails the test that opened it. */
export function useBrowser() {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    const [executablePath] = findCommands('chromium', process.env);
    if (!executablePath) throw new Error('The system tests need chromium on the PATH.');
    browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  async function open(url: string, options: BrowserContextOptions = {}) {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const context = await browser.newContext({ offline: true, permissions, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(15_000);
    page
      .on('pageerror', (error) => faults.push(error.message))
      .on('console', (message) => faults.push(message.text()));
    await page.goto(url);
    return page;
  }
  return { open, newPage: () => browser.newPage() };
}

/** Does something that changes the address, and waits until the page is drawn for it. */
export async function act(page: Page, action: () => Promise<unknown>) {
  await page.evaluate(
    `void (window.drawn = new Promise((done) => addEventListener('hashchange', () => done(), { once: true })))`,
  );
  await action();
  await page.evaluate('window.drawn');
}

export const press = (page: Page, key: string) => act(page, () => page.keyboard.press(key));
export const follow = (page: Page, selector: string) =>
  act(page, () => page.locator(selector).first().press('Enter'));
export const search = (page: Page, text: string) => act(page, () => page.fill('#search', text));
export const chooseTool = (page: Page, tool: string) =>
  act(page, () => page.selectOption('#tool', tool));

export const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
export const textOf = (page: Page, selector: string) => page.locator(selector).first().innerText();

/** Whether the middle of an element can be seen, and is not covered. */
export const isSeen = (page: Page, selector: string) =>
  page.locator(selector).evaluate((element) => {
    const [{ x, y, width, height }] = element.getClientRects();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });

export const clipboard = (page: Page) => page.evaluate<string>('navigator.clipboard.readText()');

/** Runs a copied command in a shell, in another folder, with the package installed in the workspace. */
export function paste(root: string, command: string) {
  writeScript(join(root, 'node_modules/.bin/fixture-oracle'), `exec node '${CLI}' "$@"`);
  const env = { PYTHON_FIXTURE_ORACLE_INTERPRETER: PYTHON, npm_config_offline: 'true' };
  return execa('sh', ['-c', command], { cwd: makeFolder(), env });
}

/** What axe rates as serious or critical. */
export async function seriousViolations(page: Page) {
  await page.evaluate(read(installed('axe-core/axe.min.js')));
  return page.evaluate<string[]>(`axe.run().then(({ violations }) => violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => id + ': ' + nodes[0].html + ' ' + nodes[0].failureSummary))`);
}
