/** How each verdict is stored. The report's page reads them too, so this file imports nothing. */
export const LETTERS = {
  right: 'r',
  wrong: 'w',
  missed: 'm',
  phantom: 'p',
  via: 'v',
  tolerated: 't',
  agreed: 'a',
  unconfirmed: 'c',
  unjudged: 'j',
  unanswered: 'n',
  /** A sample or `claims` leaves the name out. */
  unasked: '-',
} as const;
