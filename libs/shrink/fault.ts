import type { Pair } from '../fixture/index.js';
import type { Graph } from '../graph/index.js';
import { plainKey, type Comparison, type ToolError } from '../score/index.js';

export type Fault =
  ({ kind: 'phantom' | 'missed' } & Pair) | { kind: 'crash'; text: string } | { kind: 'hang' };

export function describeFault(fault: Fault): string {
  if (fault.kind === 'crash') return `a crash with ${JSON.stringify(fault.text)}`;
  if (fault.kind === 'hang') return 'a hang';
  return `the ${fault.kind === 'missed' ? 'missed edge' : 'phantom'} ${fault.source} → ${fault.target}`;
}

export function hasPair(pairs: readonly Pair[], pair: Pair): boolean {
  const key = plainKey(pair);
  return pairs.some((one) => plainKey(one) === key);
}

/** A missed edge needs the oracle to have the pair, and a phantom needs it not to. */
export const oracleAllows = (fault: Fault, { edges }: Graph): boolean =>
  !('source' in fault) || hasPair(edges, fault) === (fault.kind === 'missed');

export const showsIn = (fault: Fault, { phantoms, missed }: Comparison): boolean =>
  'source' in fault && hasPair(fault.kind === 'missed' ? missed : phantoms, fault);

export function failsAs(fault: Fault, error: ToolError): boolean {
  if (fault.kind === 'crash') return error.fault !== 'hang' && error.output.includes(fault.text);
  return fault.kind === 'hang' && error.fault === 'hang';
}
