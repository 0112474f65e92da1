import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useScreen, type Screen } from '../screen.js';

const PAUSE = 150;

/** Back undoes a whole search, and not each letter of it. */
function search(text: string, { address, to }: Screen): void {
  const href = to({ q: text || undefined, page: undefined });
  if (address.q && text) location.replace(href);
  else location.assign(href);
}

export function SearchBox({ hint }: { hint: string }): JSX.Element {
  const screen = useScreen();
  const box = useRef<HTMLInputElement>(null);
  const state = useRef({ screen, timer: 0 }).current;
  state.screen = screen;
  useLayoutEffect(() => {
    if (!state.timer) box.current!.value = screen.address.q ?? '';
  });
  useLayoutEffect(() => () => clearTimeout(state.timer), []);
  const onInput = (): void => {
    clearTimeout(state.timer);
    state.timer = setTimeout(() => {
      state.timer = 0;
      search(box.current!.value, state.screen);
    }, PAUSE);
  };
  return (
    <label>
      Search{' '}
      <input
        ref={box}
        type="search"
        id="search"
        data-key="/"
        placeholder={`${hint}  ( / )`}
        onInput={onInput}
      />
    </label>
  );
}
