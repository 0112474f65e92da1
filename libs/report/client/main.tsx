import { render } from 'preact';
import { App } from './app.js';
import type { FixtureData } from './data.js';
import { onKey, withFocus } from './focus.js';
import { indexFixtures, screenAt, ScreenContext, type Screen } from './screen.js';

const data = JSON.parse(document.getElementById('data')!.textContent) as FixtureData[];
const fixtures = indexFixtures(data);
let shown: Screen | undefined;

function show(): void {
  const screen = screenAt(location.hash, fixtures);
  const { address, fixture, problems, to } = screen;
  if (fixture && problems.length === 0) history.replaceState(null, '', to({}));
  document.title = [fixture?.name, address.tool, 'Fixture oracle'].filter(Boolean).join(' · ');
  document.documentElement.style.colorScheme = address.theme ?? '';
  withFocus(shown?.address, address, () =>
    render(
      <ScreenContext.Provider value={screen}>
        <App />
      </ScreenContext.Provider>,
      document.getElementById('page')!,
    ),
  );
  shown = screen;
}

addEventListener('hashchange', show);
addEventListener('keydown', onKey);
show();
