import { Writable } from 'node:stream';

/** A child's input. How the child ended says more than a broken pipe does, so a write never fails. */
export const batching = (input: Writable): Writable =>
  new Writable({
    write(chunk: Buffer, _, done) {
      // The requests of a millisecond go out together, which saves a system call for each.
      if (!input.writableCorked) {
        input.cork();
        setTimeout(() => input.uncork(), 1);
      }
      input.write(chunk);
      done();
    },
  });
