import { setFlagsFromString } from 'node:v8';

// V8 complains of a flag that it does not know, so a newer one is left as it is.
const NEWEST_TRIED = 13;

/**
 * A command ends before deep inlining pays back, and makes garbage from its first moment. Call this
 * once Node's own modules are loaded, since their code cache holds only for the default flags.
 */
export function tuneForShortRun(): void {
  if (parseInt(process.versions.v8) > NEWEST_TRIED) return;
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  setFlagsFromString('--semi-space-growth-factor=16');
}
