import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { ODD, useBrowser } from '../support/browser.js';
import { cli } from '../support/commands.js';
import { edge, makeFolder } from '../support/folders.js';
import { installed } from '../support/nx.js';

const { newPage } = useBrowser();

test('Graphviz and Mermaid read the diagrams, with odd names as text', async () => {
  const root = makeFolder({
    [ODD]: 'import end\ndef go():\n    import b',
    'end.py': '',
    'b.py': '',
    'oracle.overrides.json': { manualEdges: [edge('b.py', 'end.py', '"|--> x')] },
  });
  const print = async (format: string) =>
    (await cli(root, ['graph', '.', '--format', format])).stdout;
  const page = await newPage();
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
