import type { SyntaxProblem } from './errors.js';

/** One write to state that the whole process shares. */
export interface StateWrite {
  file: string;
  line: number;
  container: string | null;
  /** One of the language's `stateKinds`. */
  kind: string;
  form: string;
  /** What to write in its place. */
  fix: string;
  /** What its row in a new allowlist says, if that is not `fix`. */
  storedFix?: string;
  /** The environment variables that it assigns, if they are known and it does nothing else. */
  variables?: string[];
}

export interface Census {
  files: string[];
  writes: StateWrite[];
  problems: SyntaxProblem[];
}
