import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PAGES } from './support/docs.js';
import { exists, read, REPOSITORY } from './support/folders.js';

const proseOf = (page: string) => read(REPOSITORY, page).replace(/^```[^]*?^```/gm, '');

const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', ...PAGES])('each link and each path in %s leads somewhere', (page) => {
  const isBroken = (link: string) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !exists(REPOSITORY, target) || (anchor && !anchorsOf(target).includes(anchor));
  };
  const outsideCode = proseOf(page).replace(/`[^`\n]*`/g, '');
  const links = [...outsideCode.matchAll(/\]\((?!https:)(.+?)\)/g)].map(([, link]) => link);
  const paths = [...proseOf(page).matchAll(/`((?:libs|tools|tests)\/[^`*]*)`/g)].map(
    ([, path]) => path,
  );
  expect([...links.filter(isBroken), ...paths.filter((path) => !exists(REPOSITORY, path))]).toEqual(
    [],
  );
});

test('the README links to every page', () => {
  expect(PAGES.filter((page) => !read(REPOSITORY, 'README.md').includes(`(${page})`))).toEqual([]);
});
