// The ways in which pyenv and uv let people ask for a Python.
import type { Identity } from './identity.js';

interface Bound {
  operator: string;
  numbers: number[];
  /** It ended in `.*`. */
  isPrefix: boolean;
}

export interface VersionRequest {
  implementation?: string;
  /** Up to three numbers that the version starts with, such as `['3', '12']`. */
  numbers: string[];
  /** The clauses of a range, such as `>=3.12,<3.13`. */
  bounds?: Bound[];
  /** The `t` or `d` in the name of a free-threaded or a debug build. */
  variant?: string;
}

const IMPLEMENTATIONS: Readonly<Record<string, string | undefined>> = {
  ...{ cpython: 'cpython', pypy: 'pypy', graalpy: 'graalpy' },
  ...{ cp: 'cpython', pp: 'pypy', gp: 'graalpy' },
  ...{ python: undefined, any: undefined, default: undefined },
};

const NAME = new RegExp(`^(?:(${Object.keys(IMPLEMENTATIONS).join('|')})[-@]?)?(.*)$`, 's');
const VERSION = /^(\d+(?:\.\d+){0,2})(?:(?:a|b|rc)\d+)?(t?d?)([-+:].*)?$/;
const BOUND = /^([<>]=?|[=!~]=)(\d+(?:\.\d+){0,2})(?:(\.\*)|(?:a|b|rc)\d+)?t?$/;

export const hasOperator = (text: string): boolean => /^[a-z@-]*\s*[<>=!~]=?\s*\d/i.test(text);

function parseBounds(text: string): Bound[] | undefined {
  const clauses = text.replace(/\s/g, '').replace(/,$/, '').split(',');
  const matches = clauses.map((clause) => BOUND.exec(clause));
  if (!matches.every((match) => match !== null)) return undefined;
  return matches.map(([, operator, numbers, star]) => ({
    operator: operator!,
    numbers: numbers!.split('.').map(Number),
    // To uv, `==3.12` by itself is any 3.12.
    isPrefix: !!star || (operator === '==' && matches.length === 1),
  }));
}

/** Reads `3.12`, `3.13t`, `cp312`, `python3.12`, `pypy3.10-7.3.12`, `pypy` and `>=3.12,<3.13`. */
export function parseVersion(text: string): VersionRequest | undefined {
  const [, name, rest = ''] = NAME.exec(text.toLowerCase())!;
  const implementation = name && IMPLEMENTATIONS[name];
  if (name && !rest) return { implementation, numbers: [] };
  const [, digits, variant] = VERSION.exec(rest) ?? [];
  if (digits) {
    const numbers = digits.replace(/^(\d)(\d+)$/, '$1.$2').split('.');
    return { implementation, numbers, variant };
  }
  const bounds = parseBounds(rest);
  return bounds && { implementation, numbers: [], bounds };
}

/** As PEP 440 compares releases. A pre-release counts as its release. */
function isWithin({ operator, numbers, isPrefix }: Bound, actual: readonly number[]): boolean {
  const startsWith = (start: number[]): boolean => start.every((one, at) => one === actual[at]);
  const order = [0, 1, 2].map((at) => (actual[at] ?? 0) - (numbers[at] ?? 0)).find(Boolean) ?? 0;
  const isEqual = isPrefix ? startsWith(numbers) : order === 0;
  return {
    '==': isEqual,
    '!=': !isEqual,
    '<': order < 0,
    '<=': order <= 0,
    '>': order > 0,
    '>=': order >= 0,
    '~=': order >= 0 && startsWith(numbers.slice(0, -1)),
  }[operator]!;
}

export function satisfies(request: VersionRequest, identity: Identity): boolean {
  const actual = identity.version.split(/[.-]/);
  return (
    (request.implementation ?? identity.implementation) === identity.implementation &&
    request.numbers.every((number, index) => number === actual[index]) &&
    (request.bounds ?? []).every((bound) => isWithin(bound, actual.slice(0, 3).map(Number)))
  );
}
