import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { InputError } from './errors.js';

export type KeyPath = readonly PropertyKey[];

const MOST_PROBLEMS = 10;

function nearestName(name: string, names: readonly string[]): string | undefined {
  const gap = (other: string): number => distance(name.toLowerCase(), other.toLowerCase());
  return names.toSorted((left, right) => gap(left) - gap(right))[0];
}

export function didYouMean(name: string, names: readonly string[]): string {
  const nearest = nearestName(name, names);
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}

/** An object that refuses an unknown key, and names the nearest valid one. */
export function closedObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).filter((key) => key !== '$schema');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => `unknown key "${key}".${didYouMean(key, known)}`).join(' ')
        : undefined,
  });
}

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

function describePath(path: KeyPath): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return steps.join('').replace(/^\./, '');
}

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'an object',
  record: 'an object',
  string: 'a string in quotes',
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') {
    const expected = TYPE_NAMES[issue.expected] ?? issue.expected;
    if (issue.input === undefined) return `is missing. Add it, as ${expected}.`;
    return `expected ${expected}, but found ${describeValue(issue.input)}.`;
  }
  if (issue.code === 'invalid_value') {
    const names = issue.values.map(String);
    const hint = typeof issue.input === 'string' ? didYouMean(issue.input, names) : '';
    const found = issue.input === undefined ? 'nothing' : describeValue(issue.input);
    return `expected one of ${names.join(', ')}, but found ${found}.${hint}`;
  }
  if (issue.code === 'invalid_key') return `this name ${issue.issues[0]?.message}`;
  if (issue.code === 'too_small' && issue.minimum === 1 && issue.origin !== 'number') {
    return 'must not be empty.';
  }
  return undefined;
}

/** Checks a value. Each problem starts with what `placeOf` says of its path: a file and a line. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  placeOf: (path: KeyPath) => string,
): z.output<Schema> {
  const result = schema.safeParse(value, { error: explain });
  if (result.success) return result.data;
  const { issues } = result.error;
  const lines = issues.slice(0, MOST_PROBLEMS).map((issue) => {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
    const field = issue.path.length > 0 ? `${describePath(issue.path)}: ` : '';
    return `${placeOf(path)}: ${field}${issue.message}`;
  });
  if (issues.length > MOST_PROBLEMS) lines.push(`…and ${issues.length - MOST_PROBLEMS} more.`);
  throw new InputError(lines.join('\n'));
}
