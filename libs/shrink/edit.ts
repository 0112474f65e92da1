// Cuts in one file of a candidate.
import type { Statement } from '../language/index.js';
import type { Cut } from '../model/index.js';
import { bytesOf, type Candidate } from './candidate.js';
import { anchorFiles, carryFault } from './fault.js';
import { applyCuts, cutStatement, toText, type Text } from './passes/cut.js';

/** Cuts that would take what the fault needs give no candidate. */
export function editable(
  whole: Candidate,
  file: string,
): { text: Text; withCuts: (cuts: Cut[]) => Candidate | undefined } {
  const isOwn = anchorFiles(whole.fault)[0] === file;
  const text = toText(bytesOf(whole.files.get(file)!), isOwn ? whole.lines : undefined);
  const withCuts = (cuts: Cut[]): Candidate | undefined => {
    const { bytes, lines } = applyCuts(text, cuts);
    if (bytes === text.bytes) return whole;
    const content = Buffer.from(bytes, 'latin1');
    const fault = carryFault(whole.fault, file, cuts, content);
    if (!fault) return undefined;
    return {
      ...whole,
      fault,
      files: new Map(whole.files).set(file, content),
      lines: isOwn ? lines : whole.lines,
    };
  };
  return { text, withCuts };
}

/** The cuts that take `gone` out of a block. If that is all of it, `filler` takes their place. */
export function cutsInBlock(
  text: Text,
  block: readonly Statement[],
  gone: readonly Statement[],
  filler: string,
): Cut[] {
  const needsFiller = filler !== '' && gone.length === block.length;
  return gone.map((one, index) =>
    needsFiller && index === 0 ? { ...one, replacement: filler } : cutStatement(text, one),
  );
}
