// Small pieces of text that every view uses.
import type { ComponentChildren, JSX } from 'preact';
import { count } from '../../../model/text.js';
import type { Excerpt } from '../data.js';

export const number = (amount: number): string => amount.toLocaleString('en-US');

export const Tag = ({ style = '', text }: { style?: string; text: string }): JSX.Element => (
  <span class={`tag ${style}`}>{text}</span>
);

/** For a link that asks for what this report does not have. */
export const Problem = ({ children }: { children: ComponentChildren }): JSX.Element => (
  <p class="notice" role="alert">
    {children}
  </p>
);

export const Marked = ({ excerpt: [before, name, after] }: { excerpt: Excerpt }): JSX.Element => (
  <>
    {before}
    {name && <mark>{name}</mark>}
    {after}
  </>
);

/** A count that says so when the search hides some. */
export function Matching(props: { shown: number; all: number; noun: string }): JSX.Element {
  const { shown, all, noun } = props;
  return <>{count(shown, noun) + (shown < all ? `, of ${number(all)} without the search` : '')}</>;
}
