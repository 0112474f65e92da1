import { describePlace, type Place } from '../model/index.js';

export interface Violation extends Place {
  rule: string;
  kind: string;
  /** From the guarded folder. */
  file: string;
  /** The function or class around the site. */
  container?: string | null;
  target?: string;
  /** Each file from this one to the forbidden one, if there is one between. */
  chain?: string[];
  message: string;
}

export function describeViolation(violation: Violation): string[] {
  const { rule, file, container, message, chain } = violation;
  const head = `${describePlace(file, violation)}${container ? ` in ${container}` : ''}: ${message} [${rule}]`;
  return chain ? [head, `  ${chain.join(' → ')}`] : [head];
}
