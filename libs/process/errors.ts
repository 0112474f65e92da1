import { OracleError } from '../model/index.js';

/** A child process died, hung or did not answer as agreed. */
export class ChildError extends OracleError {
  override name = 'ChildError';
}
