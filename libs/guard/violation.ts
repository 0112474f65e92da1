export interface Violation {
  rule: string;
  kind: string;
  /** From the guarded folder. */
  file: string;
  line: number;
  /** The function or class around the site. */
  container?: string | null;
  target?: string;
  /** Each file from this one to the forbidden one, if there is one between. */
  chain?: string[];
  message: string;
}

export function describeViolation({
  rule,
  file,
  line,
  container,
  message,
  chain,
}: Violation): string[] {
  const head = `${file}:${line}${container ? ` in ${container}` : ''}: ${message} [${rule}]`;
  return chain ? [head, `  ${chain.join(' → ')}`] : [head];
}
