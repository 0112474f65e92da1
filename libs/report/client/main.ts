import type { FixtureData } from './data.js';
import { fixturePage } from './fixture.js';
import { overview } from './overview.js';

const fixtures = JSON.parse(document.getElementById('data')!.textContent) as FixtureData[];
const main = document.querySelector('main')!;

function route(): void {
  const [, index, tool] = /^#(\d+)(?:\/(.+))?$/.exec(location.hash) ?? [];
  const fixture = index === undefined ? undefined : fixtures[Number(index)];
  main.replaceChildren(
    ...(fixture ? fixturePage(fixture, tool && decodeURIComponent(tool)) : overview(fixtures)),
  );
  document.title = fixture ? `${fixture.name} · Fixture oracle` : 'Fixture oracle';
}

addEventListener('hashchange', () => {
  route();
  main.querySelector('h1')?.focus();
});

addEventListener('keydown', (event) => {
  const search = document.getElementById('search');
  if (event.key !== '/' || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});

document.getElementById('theme')!.addEventListener('click', () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
});

route();
