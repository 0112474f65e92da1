import * as z from 'zod';
import type { Trajectory } from '../language/index.js';
import { compareText, validate } from '../model/index.js';

/** What one run recorded. Observations of other kinds may hold anything. */
export interface EvidencePack {
  observations: readonly { kind: string; step_id?: unknown; data?: unknown }[];
}

const named = z.record(z.string(), z.unknown());
const packSchema = z.object({ observations: z.array(z.looseObject({ kind: z.string() })) });
const realizationSchema = z.object({
  step_id: z.union([z.string(), z.number()], 'expected a string or a number.'),
  data: z.object({
    surface: z.string(),
    mechanics: z
      .object({
        action: z.string(),
        target: z.string().nullish(),
        operation: z.string().nullish(),
        fields: z
          .union([z.array(z.string()), named], 'expected a list of names, or an object.')
          .nullish(),
        arguments: named.nullish(),
      })
      .refine(({ target, operation }) => target || operation, 'it needs "target" or "operation".'),
  }),
});

/** The steps of a pack that were performed and did not raise. `label` names it in an error. */
export function capture(pack: EvidencePack, label = 'the pack'): Trajectory[] {
  return validate(packSchema, pack, () => label).observations.flatMap(
    (observation, index): Trajectory[] => {
      if (
        observation.kind !== 'realization' ||
        (observation.data as { raised?: unknown } | undefined)?.raised
      )
        return [];
      const { step_id, data } = validate(
        realizationSchema,
        observation,
        () => `${label}: observations[${index}]`,
      );
      const { surface, mechanics } = data;
      const given = mechanics.fields ?? mechanics.arguments ?? [];
      return [
        {
          step: String(step_id),
          action: mechanics.action.split('(')[0]!.trim(),
          surface,
          method: surface === 'browser' ? 'POST' : 'CALL',
          target: (mechanics.target || mechanics.operation)!,
          fields: [...new Set(Array.isArray(given) ? given : Object.keys(given))].sort(compareText),
        },
      ];
    },
  );
}
