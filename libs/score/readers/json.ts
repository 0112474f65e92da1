import * as z from 'zod';
import { decodeText } from '../../files/index.js';
import { InputError, validate, type Pair } from '../../model/index.js';

export const OUTPUT = 'its output';

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(decodeText(bytes, OUTPUT, 'Make the tool write UTF-8.'));
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new InputError(`${OUTPUT} is ${bytes.toString().trim() ? 'not JSON' : 'empty'}.`, {
      cause,
    });
  }
}

const read = <Schema extends z.ZodType>(schema: Schema, bytes: Buffer): z.output<Schema> =>
  validate(schema, parseJson(bytes), () => OUTPUT);

const edges = z.array(
  z.object({ source: z.string(), target: z.string(), relation: z.string().optional() }),
);

export const readEdges = (bytes: Buffer): Pair[] => read(edges, bytes);

export function readMap(bytes: Buffer): Pair[] {
  const map = read(z.record(z.string(), z.array(z.string())), bytes);
  return Object.entries(map).flatMap(([source, targets]) =>
    targets.map((target) => ({ source, target })),
  );
}

const dependency = z.object({
  resolved: z.string(),
  coreModule: z.boolean().optional(),
  couldNotResolve: z.boolean().optional(),
  preCompilationOnly: z.boolean().optional(),
  dependencyTypes: z.array(z.string()).default([]),
});
const cruise = z.object({
  modules: z.array(z.object({ source: z.string(), dependencies: z.array(dependency) })),
});

export function readDepcruise(bytes: Buffer): Pair[] {
  return read(cruise, bytes).modules.flatMap(({ source, dependencies }) =>
    dependencies
      .filter(({ coreModule, couldNotResolve }) => !coreModule && !couldNotResolve)
      .map(({ resolved, preCompilationOnly, dependencyTypes }) => {
        const isType =
          preCompilationOnly ||
          dependencyTypes.some((type) => /^(type-|pre-compilation|triple-slash|jsdoc)/.test(type));
        return { source, target: resolved, relation: isType ? 'uses' : 'imports' };
      }),
  );
}
