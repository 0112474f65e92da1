import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { writeSafely } from '../../libs/files/index.js';
import { findCommands } from '../../libs/process/index.js';
import { printFigure, run, type Settings } from './measure.js';
import { CLI } from './peers.js';

const FILES = 5000;
const moduleOf = (index: number): string => `p${index % 25}.s${index % 8}.m${index}`;

export async function benchReport({ scratch }: Settings): Promise<void> {
  writeSafely(join(scratch, 'oracle.config.json'), '{}');
  for (let index = 0; index < FILES; index += 1) {
    const imports = [1, 2, 3, 4, 5, 6].map(
      (step) => `import ${moduleOf((index * 31 + step * step * 97) % FILES)}\n`,
    );
    writeSafely(join(scratch, `${moduleOf(index).replaceAll('.', '/')}.py`), imports.join(''));
  }
  await run({
    command: [...CLI, 'report', '--out', 'report.html', '--no-cache'],
    options: { cwd: scratch },
  });
  const browser = await chromium.launch({
    executablePath: findCommands('chromium', process.env)[0],
  });
  try {
    const page = await browser.newPage();
    const time = async (name: string, act: () => Promise<unknown>): Promise<void> => {
      const start = performance.now();
      await act();
      await page.locator('.canvas .node').first().waitFor();
      printFigure(name, (performance.now() - start) / 1000, 2);
    };
    await time('opening 5,000 files, seconds', () =>
      page.goto(`${pathToFileURL(join(scratch, 'report.html')).href}#0`),
    );
    await time('opening a folder, seconds', () =>
      page.locator('.canvas .folder').first().press('Enter'),
    );
  } finally {
    await browser.close();
  }
}
