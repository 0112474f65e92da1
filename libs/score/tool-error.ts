import { ChildError, quoteOutput } from '../process/index.js';

/** A tool gave no answer that can be read. That is never a score of zero. */
export class ToolError extends ChildError {
  override name = 'ToolError';

  constructor(
    summary: string,
    readonly fault: 'crash' | 'hang' | 'output',
    readonly output: string,
  ) {
    super(summary + quoteOutput(output));
  }
}
