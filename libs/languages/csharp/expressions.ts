// The properties and conditions of a project file. What only MSBuild could work out stays unknown.
import { compareVersions } from '../../language/bridge/index.js';
import { isCompatible, readFramework } from './frameworks.js';

/** It stands in a text for a part that is not known. */
export const UNKNOWN = '\0';

export interface Scope {
  property(name: string): string;
  exists(path: string): boolean | undefined;
  /** The path of the nearest file of that name, in a folder or above it. */
  fileAbove(name: string, folder?: string): string;
}

function callFunction(call: string, args: string[], scope: Scope): string | boolean {
  const [first = '', second] = args;
  const [, owner, method] = /^(?:\[MSBuild\]::|([\w-]+)\.)(\w+)$/i.exec(call) ?? [];
  const value = owner === undefined ? '' : scope.property(owner);
  if ([value, ...args].some((one) => one.includes(UNKNOWN))) return UNKNOWN;
  const [own, other] = args.map(readFramework);
  const functions: Record<string, () => string | boolean> = {
    startswith: () => value.startsWith(first),
    endswith: () => value.endsWith(first),
    contains: () => value.includes(first),
    istargetframeworkcompatible: () => !!own && !!other && isCompatible(own, other),
    gettargetframeworkidentifier: () => own?.family ?? '',
    isosplatform: () => /^linux$/i.test(first),
    getpathoffileabove: () => scope.fileAbove(first, second),
    getdirectorynameoffileabove: () => scope.fileAbove(second ?? '', first).replace(/\/[^/]*$/, ''),
  };
  return new Map(Object.entries(functions)).get(method?.toLowerCase() ?? '')?.() ?? UNKNOWN;
}

/** Fills in each `$(…)`, the innermost first. */
export function expand(text: string, scope: Scope): string {
  const evaluate = (_: string, call: string, args?: string): string => {
    if (args === undefined)
      return /^[\w-]+$/.test(call.trim()) ? scope.property(call.trim()) : UNKNOWN;
    const values = args.split(',').map((one) => one.trim().replace(/^['`"]|['`"]$/g, ''));
    return String(callFunction(call.trim(), values, scope));
  };
  let expanded = text;
  for (let before = ''; before !== expanded;)
    [before, expanded] = [
      expanded,
      expanded.replace(/\$\(([^$()]*)(?:\(([^$()]*)\))?\)/g, evaluate),
    ];
  return expanded.replace(/[$@%]\([^]*/, UNKNOWN);
}

type Truth = boolean | undefined;

function compare(left: string, sign: string, right: string): Truth {
  if ((left + right).includes(UNKNOWN)) return undefined;
  if (sign === '==' || sign === '!=')
    return (left.toLowerCase() === right.toLowerCase()) === (sign === '==');
  if (![left, right].every((one) => /^v?\d+(\.\d+)*$/.test(one))) return undefined;
  const order = compareVersions(left.replace('v', ''), right.replace('v', ''));
  return order === 0 ? sign.endsWith('=') : order < 0 === sign.startsWith('<');
}

/** Whether a condition holds, or `undefined` if that is not known. */
export function holds(condition: string, scope: Scope): Truth {
  const tokens = expand(condition, scope).match(/'[^']*'|[=!<>]=|[()!<>]|[^\s()!<>=']+/g) ?? [];
  const take = (word: string): boolean => tokens[0]?.toLowerCase() === word && !!tokens.shift();
  const value = (): string => (tokens.shift() ?? UNKNOWN).replace(/^'|'$/g, '');
  const closed = (truth: Truth): Truth => (take(')') ? truth : undefined);
  const term = (): Truth => {
    if (take('!')) return [term()].map((one) => (one === undefined ? one : !one))[0];
    if (take('(')) return closed(either());
    const left = value();
    if (take('('))
      return closed(
        [value()].map((path) => (/^exists$/i.test(left) ? scope.exists(path) : undefined))[0],
      );
    if (/^([=!<>]=|[<>])$/.test(tokens[0] ?? '')) return compare(left, tokens.shift()!, value());
    return /^(true|on|yes)$/i.test(left) || (/^(false|off|no)$/i.test(left) ? false : undefined);
  };
  const joined = (word: string, next: () => Truth, decisive: boolean): Truth => {
    const parts = [next()];
    while (take(word)) parts.push(next());
    return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
  };
  const either = (): Truth => joined('or', () => joined('and', term, false), true);
  if (tokens.length === 0) return true;
  const truth = either();
  return tokens.length > 0 ? undefined : truth;
}
