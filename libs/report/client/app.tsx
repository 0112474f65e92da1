import type { JSX } from 'preact';
import { hrefOf } from './address.js';
import { FixturePage } from './fixture.js';
import { Overview } from './overview/overview.js';
import { CopyButton } from './parts/command.js';
import { Problem } from './parts/text.js';
import { useScreen } from './screen.js';

export function App(): JSX.Element {
  const { address, fixture, problems, to } = useScreen();
  const switchTheme = (): void => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    location.assign(to({ theme: (address.theme ?? system) === 'dark' ? 'light' : 'dark' }));
  };
  return (
    <>
      <header>
        <a href={hrefOf({ theme: address.theme })}>Fixture oracle: overview</a>
        <CopyButton label="Copy link" text={location.href} />
        <button id="theme" onClick={switchTheme}>
          Light or dark
        </button>
      </header>
      <main>
        {problems.map((text) => (
          <Problem>{text}</Problem>
        ))}
        {fixture ? <FixturePage key={address.fixture} /> : <Overview />}
      </main>
    </>
  );
}
