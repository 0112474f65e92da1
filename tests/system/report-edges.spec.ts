// Working through edges in the report.
import { beforeAll, describe, expect, test } from '@jest/globals';
import {
  act,
  clipboard,
  follow,
  isSeen,
  ODD,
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
import { edge, list, makeFolder, REPOSITORY, under } from '../support/folders.js';
import { withTool } from '../support/tools.js';

const { open } = useBrowser();
const CONFIG = { 'oracle.config.json': {} };
const times = <Item>(length: number, make: (at: number) => Item) =>
  Array.from({ length }, (_, at) => make(at));
const edgeLink = (source: string, target: string) => `&${new URLSearchParams({ source, target })}`;

describe('fixtures in each state', () => {
  let root: string, url: string;
  beforeAll(async () => {
    root = withTool(
      {
        ...under('app', {
          ...CONFIG,
          [ODD]: 'import b  # </script><b>bold</b> :(\nlog("c")\nx = 1\n',
          'b.py': 'from c import x',
          'c.py': '',
          'expected.json': [edge('b.py', 'c.py'), edge('c.py', 'b.py')],
        }),
        ...under('broken', { ...CONFIG, 'a.py': 'def (' }),
        ...under('known', {
          ...CONFIG,
          'a.py': '"b", "c"',
          'b.py': '',
          'c.py': '',
          'expected.json': [],
        }),
        ...under('noisy', {
          ...CONFIG,
          'a.py': '__import__(name)\n'.repeat(520),
          'expected.json': [],
        }),
        'pinned/oracle.config.json': { source: { git: '../none', commit: 'a'.repeat(40) } },
      },
      'linkAll(/^import (\\w+) /g); linkAll(/"(\\w+)"/g);',
    );
    await cli(root, ['score', 'known', '--update-baseline']);
    url = await writeReport(root);
  });

  test('the overview has each state, the cause of a failure, and what a baseline knows', async () => {
    const page = await open(url);
    expect(await texts(page, 'td .tag')).toEqual([
      '± drifted',
      '✗ failed',
      '✓ current',
      '2 known',
      '✓ current',
      '– skipped',
    ]);
    expect(await textOf(page, 'tr:has-text("broken")')).toContain('broken/a.py:1: ');
    await follow(page, 'td a:has-text("2 known")');
    expect([await texts(page, '.controls .tag'), await texts(page, '.controls .good')]).toEqual([
      ['2 known'],
      [],
    ]);
  });

  test('each kind of edge has its sign, the keyboard reaches it, and text stays text', async () => {
    const page = await open(url);
    await follow(page, 'td a:has-text("✗ precision 0.500, recall 0.500")');
    expect((await texts(page, '.canvas .edge text')).sort()).toEqual(['+', '?', '×', '−']);
    await act(page, () => page.locator('.canvas .added').press(' '));
    expect(await texts(page, 'aside h3, aside pre')).toEqual([
      `${ODD} → b.py`,
      'import b  # </script><b>bold</b> :(',
    ]);
    await page.keyboard.press('/');
    await act(page, () => page.keyboard.type('phantom'));
    await page.getByRole('heading', { name: '1 edge, of 4' }).waitFor();
    expect(await page.locator('img, b').count()).toBe(0);
  });

  test('every diagnostic can be reached', async () => {
    const page = await open(`${url}#fixture=noisy`);
    await follow(page, '.tabs a:has-text("Diagnostics (520)")');
    expect(await textOf(page, '.pages')).toContain('1–500 of 520');
    await follow(page, '.pages a:text-is("Go on to the next page")');
    expect(await isSeen(page, 'td code >> nth=0')).toBe(true);
    expect((await texts(page, 'td code')).slice(-1)).toEqual(['a.py:520']);
  });

  test.each([
    '',
    '#fixture=app',
    `#fixture=app${edgeLink(ODD, 'c.py')}`,
    '#fixture=app&view=tools',
  ])('at 375 px, nothing of "%s" is off the screen', async (hash) => {
    const page = await open(url + hash, { viewport: { width: 375, height: 667 } });
    const ends = await page
      .locator('td:visible, .score, .tag, button, input, pre')
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
    expect(ends.length).toBeGreaterThan(10);
    expect(Math.max(...ends)).toBeLessThanOrEqual(375);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  });

  test.each(['light', 'dark'] as const)(
    'axe finds nothing serious in the %s theme',
    async (theme) => {
      const views = ['findings', 'graph', 'drift', 'tools'].map(
        (view) => `fixture=app&view=${view}${edgeLink(ODD, 'c.py')}`,
      );
      for (const hash of [
        '',
        'fixture=gone',
        'fixture=broken',
        'fixture=known&file=a.py',
        'fixture=noisy&view=diagnostics&page=diagnostics:2',
        ...views,
      ])
        expect(await seriousViolations(await open(`${url}#theme=${theme}&${hash}`))).toEqual([]);
    },
  );

  test('axe does find a planted fault', async () => {
    const page = await open(url);
    await page.evaluate(`document.querySelector('h1').style.color = '#eee'`);
    expect(await seriousViolations(page)).toEqual([expect.stringContaining('color-contrast')]);
  });

  test('drift shows what changed, and a command that accepts it', async () => {
    const page = await open(`${url}#fixture=app`);
    await follow(page, '.notice a');
    expect(await texts(page, 'td .added, td .removed')).toEqual(['+ added', '− removed']);
    await page.getByRole('button', { name: 'Copy the command' }).press('Enter');
    await page.getByText('Copied').waitFor();
    await paste(root, await clipboard(page));
    expect((await cli(root, ['check', 'app'])).exitCode).toBe(0);
  });
});

test('a phantom shows the line that may have caused it, and why it is no edge', async () => {
  const cases = {
    'text.py': ['log("text")', '"text" on line 7 is only text'],
    'lib/json.py': ['import json', '"json" on line 2 comes from outside the fixture'],
    'lib/twin.py': ['import twin', '"twin" on line 3 means twin.py'],
    'pkg/__init__.py': ['import pkg.deep', 'add "ancestors"'],
    'api/inner.py': ['from api import thing', 'api/__init__.py passes on a name'],
    'far.py': ['import twin', 'only through twin.py'],
    'muted.py': ['import muted', 'suppresses it'],
    'user.py': [undefined, 'goes the other way'],
    'gone.py': [undefined, 'has no file gone.py'],
  };
  const files = {
    ...CONFIG,
    ...Object.fromEntries(
      ['text', 'lib/json', 'lib/twin', 'pkg/__init__', 'pkg/deep', 'far', 'muted'].map((name) => [
        `${name}.py`,
        '',
      ]),
    ),
    'main.py':
      '# A text.\nimport json\nimport twin\nimport pkg.deep\nfrom api import thing\nimport muted\nlog("text")\n',
    'twin.py': 'import far',
    'user.py': 'import main',
    'api/__init__.py': 'from .inner import thing',
    'api/inner.py': 'thing = 1',
    'oracle.overrides.json': { suppressedEdges: [edge('main.py', 'muted.py')] },
  };
  const defect = `edges.push(...${JSON.stringify(Object.keys(cases))}.map((target) => ({ source: 'main.py', target })));`;
  const url = await writeReport(withTool(under('app', files), defect));
  for (const [target, [line, why]] of Object.entries(cases)) {
    const page = await open(`${url}#fixture=app${edgeLink('main.py', target)}`);
    expect(await texts(page, 'aside pre:not(.command)')).toEqual(line ? [line] : []);
    expect(await textOf(page, 'aside')).toContain(why);
    expect(await page.locator('aside .command').count()).toBe(target === 'muted.py' ? 0 : 1);
  }
});

test('a shrink command is one Tab or one key away, and those of namesakes all run', async () => {
  const files = { ...CONFIG, 'app.py': '"b"', 'sansio/app.py': '"b"', 'b.py': '' };
  const root = withTool(
    { ...under("it's one", files), ...under('two', files) },
    'linkAll(/"(\\w+)"/g);',
  );
  const url = await writeReport(root);
  const page = await open(`${url}#fixture=it's+one&view=findings`);
  await follow(page, '.finding');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByText('Copied').waitFor();
  const commands = [await clipboard(page)];
  await page.keyboard.press('Escape');
  expect(await texts(page, '.finding:focus')).toEqual([expect.stringMatching(/^app\.py → b\.py/)]);
  for (const next of [page, await open(`${url}#fixture=two`)]) {
    await press(next, 'n');
    await next.keyboard.press('c');
    await next.getByText('Copied').waitFor();
    commands.push(await clipboard(next));
  }
  for (const command of commands) await paste(root, command);
  expect(list(root, 'fixtures/findings')).toHaveLength(3);
});

describe('a big graph', () => {
  let url: string;
  beforeAll(async () => {
    const dense = times(28, (at) => [
      `dense/d${at}.py`,
      times(at < 14 ? 14 : 0, (other) => `import dense.d${other}\n`).join('') +
        (at > 14 ? `import dense.d${at - 1}\n` : ''),
    ]);
    const root = withTool(
      under('app', {
        ...CONFIG,
        ...Object.fromEntries([
          ...dense,
          ...times(120, (at) => [`src/used/u${at}.py`, '']),
          ...times(75, (at) => [`users/v${at}.py`, 'import hub']),
        ]),
        'hub.py': times(120, (at) => `import src.used.u${at}\n`).join(''),
        'dense/d14.py': '"dense.d0"',
        'users/v0.py': 'import hub\n"users.v1", "users.v2"\n',
        'typed.py': 'from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import hub\n',
        'expected.json': [edge('typed.py', 'dense/d0.py')],
        'oracle.overrides.json': { manualEdges: [edge('typed.py', 'users/v3.py', 'launches')] },
      }),
      'linkAll(/"([\\w.]+)"/g);',
    );
    url = `${await writeReport(root)}#fixture=app`;
  });

  test('a folded folder counts the findings inside it', async () => {
    const page = await open(url);
    const marked = await page.locator('.canvas .node:has(.findings)').allTextContents();
    expect(marked).toEqual([
      expect.stringMatching(/dense\/ \(28\) ✗1/),
      expect.stringMatching(/typed\.py ✗1/),
      expect.stringMatching(/users\/ \(75\) ✗2/),
    ]);
  });

  test('a drawing that is wider than its frame opens at its findings', async () => {
    const page = await open(`${url}&folder=dense/`, { viewport: { width: 950, height: 1100 } });
    expect(await page.evaluate(`document.querySelector('.canvas').scrollWidth`)).toBeGreaterThan(
      700,
    );
    expect(await isSeen(page, '.canvas .node:not(.outside) .findings')).toBe(true);
  });

  test('past the limit on arrows, each linked file still has one, and counts the rest', async () => {
    const page = await open(`${url}&folder=dense/`);
    const arrows = await texts(page, '.canvas .edge title');
    expect(arrows).toHaveLength(70);
    for (const at of times(28, (one) => one)) expect(arrows.join()).toContain(`dense/d${at}.py`);
    expect(await page.locator('.canvas .undrawn').count()).toBeGreaterThan(10);
  });

  test("a file's edges are all listed, imports apart from importers, and a search says what it hides", async () => {
    const page = await open(url);
    await follow(page, '.canvas .node:has-text("hub.py")');
    expect(await texts(page, 'aside h4')).toEqual(['120 imports', '76 importers']);
    expect(await page.locator('aside .items a').count()).toBe(196);
    await search(page, 'u11');
    expect(await texts(page, 'aside h4')).toEqual([
      '11 imports, of 120 without the search',
      '0 importers, of 76 without the search',
    ]);
  });

  test.each([
    ['the table', 1280, '', '.work tr a >> nth=80', '.work tr [aria-current]'],
    ['the table', 375, '', '.work tr a >> nth=80', '.work tr [aria-current]'],
    ["a file's list", 1280, '&file=hub.py', 'aside .items a >> nth=150', 'aside [aria-current]'],
  ])(
    'an item that is chosen in %s, at %i px, stays in view and is marked',
    async (_, width, hash, item, marked) => {
      const page = await open(url + hash, { viewport: { width, height: 700 } });
      const name = await textOf(page, item);
      await act(page, () => page.click(item));
      expect([await texts(page, marked), await isSeen(page, marked)]).toEqual([[name], true]);
      expect(await isSeen(page, 'aside .details:focus > h3')).toBe(true);
      for (let step = 0; step < 25; step += 1) await press(page, 'n');
      expect(await isSeen(page, marked)).toBe(true);
      expect(
        await isSeen(await open(page.url(), { viewport: { width, height: 700 } }), marked),
      ).toBe(true);
    },
  );

  test.each([
    ['used.u119', 'src/used/u119.py'],
    ['./src/used/u119.py', 'src/used/u119.py'],
    ['app\\src\\used\\U119.py', 'src/used/u119.py'],
    ['launches', 'users/v3.py'],
    ['drift removed', 'dense/d0.py'],
  ])('a search for %s finds its edge', async (query, target) => {
    const page = await open(url);
    await search(page, query);
    expect(await texts(page, 'td code')).toEqual([target]);
  });
});

test('an excerpt has the name that makes the edge, and an ellipsis where text is left out', async () => {
  const names = times(60, (at) => `name${at}`);
  const root = makeFolder({
    ...CONFIG,
    'pkg/__init__.py': names.map((name) => `${name} = 0\n`).join(''),
    'pkg/late.py': '',
    'tall.py': `from pkg import (\n${[...names, 'late', 'name0'].map((name) => `    ${name},\n`).join('')})\n`,
    'wide.py': `from pkg import ${names.join(', ')}, late\n`,
  });
  const url = `${await writeReport(root)}#fixture=.`;
  const tall = await open(url + edgeLink('tall.py', 'pkg/late.py'));
  expect(await texts(tall, 'aside pre')).toEqual(['from pkg import (\n…\n    late,\n…\n)']);
  const wide = await open(url + edgeLink('wide.py', 'pkg/late.py'));
  expect(await texts(wide, 'aside pre, aside mark')).toEqual([
    expect.stringMatching(/^….*name59, late$/),
    'late',
  ]);
});

test('5,000 files open folded, also from one flat folder, and a folder opens', async () => {
  const files = times(5000, (at) => [`flat/m${at}.py`, `import flat.m${(at * 7 + 1) % 5000}`]);
  const page = await open(
    await writeReport(makeFolder({ ...CONFIG, ...Object.fromEntries(files) })),
  );
  await follow(page, 'td a');
  for (let depth = 0; depth < 2; depth += 1) await follow(page, '.canvas .folder:not(.outside)');
  await page.reload();
  expect(await page.locator('.canvas .node:not(.folder)').count()).toBeGreaterThan(0);
  expect(await page.locator('*').count()).toBeLessThan(2500);
});

test("this repository's report has the example tool's findings", async () => {
  const page = await open(await writeReport(REPOSITORY, ['fixtures/python']));
  await follow(page, 'a:text-is("python-basics")');
  expect(await page.locator('.canvas .phantom').count()).toBe(3);
});
