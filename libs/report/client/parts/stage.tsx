import type { ComponentChildren, JSX } from 'preact';
import { NO_CHOICE, type Address } from '../address.js';
import { useScreen } from '../screen.js';

/** The choices before and after this one. With none made, `next` is the first. */
export interface Steps {
  previous?: Address;
  next?: Address;
  /** Default: nothing is chosen. */
  close?: Address;
}

interface Props {
  /** What can be chosen. */
  noun: string;
  steps: Steps;
  /** Of what is chosen, if anything is. */
  details: ComponentChildren;
  isWide?: boolean;
  children: ComponentChildren;
}

/** A list or a drawing, and beside it the details of what is chosen there. */
export function Stage({ noun, steps, details, isWide, children }: Props): JSX.Element {
  const { to } = useScreen();
  const step = (title: string, key: string, change?: Address): JSX.Element => (
    <button
      data-key={key}
      aria-keyshortcuts={key}
      aria-disabled={!change}
      onClick={() =>
        change && location.assign(to({ ...(key !== 'x' && { page: undefined }), ...change }))
      }
    >
      {title} <kbd>{key}</kbd>
    </button>
  );
  return (
    <div class={`stage ${isWide ? 'wide' : ''} ${details ? 'open' : ''}`}>
      <section class="work" tabindex={-1}>
        {children}
      </section>
      <aside aria-label="Details">
        <div class="steps">
          {step('Previous', 'p', steps.previous)}
          {step(`${details ? 'Next' : 'First'} ${noun}`, 'n', steps.next)}
          {details && step('Close', 'x', steps.close ?? NO_CHOICE)}
        </div>
        {details || <p class="quiet">Choose one to see its details here.</p>}
      </aside>
    </div>
  );
}

/** It takes the focus when it opens, so its buttons are a few Tabs away. */
export const Details = (props: { title: string; children: ComponentChildren }): JSX.Element => (
  <article class="details" tabindex={-1} aria-label={props.title}>
    <h3>{props.title}</h3>
    {props.children}
  </article>
);

/** In place of the details of something that the search has taken out of the list. */
export function Hidden(): JSX.Element {
  const { to } = useScreen();
  return (
    <p class="quiet">
      The search hides what was chosen. <a href={to({ q: undefined })}>Clear the search</a> to see
      it.
    </p>
  );
}
