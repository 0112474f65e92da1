// How long the report takes to draw, from `file://`.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import { writeSafely } from '../../libs/files/index.js';
import { findCommands } from '../../libs/process/index.js';
import { copyProject } from './accuracy-references.js';
import { printFigure, run, type Settings } from './measure.js';
import { writeMillion } from './million.js';
import { CLI, installProjects, installServers, packageFolder } from './peers.js';

const FILES = 5000;
const moduleOf = (index: number): string => `p${index % 25}.s${index % 8}.m${index}`;

function writeGraph(root: string): void {
  writeSafely(join(root, 'oracle.config.json'), '{}');
  for (let index = 0; index < FILES; index += 1) {
    const imports = [1, 2, 3, 4, 5, 6].map(
      (step) => `import ${moduleOf((index * 31 + step * step * 97) % FILES)}\n`,
    );
    writeSafely(join(root, `${moduleOf(index).replaceAll('.', '/')}.py`), imports.join(''));
  }
}

/** Each is a link's end, and an element that is there once the view is drawn. */
type Views = Record<string, [address: string, drawn: string]>;

async function timeViews(browser: Browser, url: string, views: Views, runs: number): Promise<void> {
  for (const [name, [address, drawn]] of Object.entries(views)) {
    const seconds: number[] = [];
    while (seconds.length < runs) {
      const page = await browser.newPage();
      const start = performance.now();
      await page.goto(`${url}&${address}`);
      await page.locator(drawn).first().waitFor();
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
      seconds.push((performance.now() - start) / 1000);
      await page.close();
    }
    printFigure(`${name}, s`, seconds.sort((left, right) => left - right)[runs >> 1]!, 2);
  }
}

const nameViews = (file: string, query: string): Views => ({
  'the groups of findings': ['view=findings', '.group'],
  'a search of all findings': [`view=findings&q=${query}`, '.group'],
  "a file's text": [`view=source&file=${file}`, '.text a'],
  'the graph': ['view=graph', '.canvas .node'],
});

export async function benchReport({ scratch, runs }: Settings): Promise<void> {
  const { env, python } = await installServers();
  const executablePath = findCommands('chromium', process.env)[0];
  const browser = await chromium.launch({ executablePath });
  const measure = async (fixture: string, tools: object, views: Views): Promise<void> => {
    const out = join(scratch, 'report.html');
    writeSafely(join(scratch, 'oracle.tools.json'), JSON.stringify({ tools }));
    const command = [...CLI, 'report', fixture, '--out', out, '--no-cache', '--python', python];
    const seconds = await run({ command, options: { cwd: scratch, env } });
    const megabytes = (statSync(out).size / 1e6).toFixed(1);
    console.log(`  ${fixture}: a page of ${megabytes} MB, written in ${seconds.toFixed(0)} s.`);
    await timeViews(browser, `${pathToFileURL(out).href}#fixture=${fixture}`, views, runs);
  };
  try {
    writeSafely(join(scratch, 'nx.json'), '{}');
    writeGraph(join(scratch, 'graph'));
    await measure('graph', {}, { 'the graph of 5,000 files': ['view=graph', '.canvas .node'] });
    await measure('million', { tool: writeMillion(scratch) }, nameViews('p0/m0.py', 'v1'));
    const sympy = await packageFolder(await installProjects(), 'sympy');
    copyProject(sympy, join(scratch, 'sympy'), 'python');
    await measure(
      'sympy',
      { tool: { preset: 'ctags' } },
      nameViews('sympy/core/expr.py', 'simplify'),
    );
  } finally {
    await browser.close();
  }
}
