import { availableParallelism } from 'node:os';

/** A tool may use every core, and runs against a time-out. */
export const TOOLS_AT_ONCE = Math.max(2, availableParallelism() >> 1);
