import * as z from 'zod';
import { didYouMean, groupBy, InputError } from '../../model/index.js';
import { COMMON_SETTINGS, MANUAL, settingsOf, type KnownLanguage } from '../index.js';
import { LACKING_REMEDY, lackingNamed } from './lacking.js';

/** A default, or the demand for a value, is for the fixtures of the setting's own language alone. */
function toOptional(schema: z.ZodType): z.ZodType {
  const { success, data } = schema.safeParse(undefined);
  return success && data === undefined ? schema : z.unknown().pipe(schema).optional();
}

/** One schema for each key. A key that languages disagree on is checked once the language is known. */
function joinSettings(languages: readonly KnownLanguage[]): Record<string, z.ZodType> {
  const entries = languages.flatMap((language) => Object.entries(settingsOf(language)));
  const joined = [...groupBy(entries, ([key]) => key)].map(([key, group]): [string, z.ZodType] => {
    const [schema, other] = new Set(group.map(([, one]) => one));
    return [key, other ? z.unknown().optional() : toOptional(schema!)];
  });
  return Object.fromEntries(joined);
}

/** Some languages, and what they add together to the files that users write. */
export class Registry {
  readonly names: string[];
  /** The keys of a config: the common ones, and each language's. */
  readonly settings: typeof COMMON_SETTINGS;

  constructor(readonly languages: readonly KnownLanguage[]) {
    this.names = languages.map(({ name }) => name);
    this.settings = { ...COMMON_SETTINGS, ...joinSettings(languages) };
  }

  /** `place` is where the name was written, for an error. */
  find(name: string, place: string): KnownLanguage {
    const language = this.languages.find((one) => one.name === name);
    if (language) return language;
    const lacking = lackingNamed(name);
    const meant = this.languages.find(({ files }) =>
      lacking?.extensions.some((one) => files.extensions.includes(one)),
    );
    if (meant)
      throw new InputError(`${place}: unknown language "${name}". Did you mean "${meant.name}"?`);
    if (lacking)
      throw new InputError(
        `${place}: unknown language "${name}". There is no oracle for ${lacking.title}, only for ${this.names.filter((one) => one !== MANUAL).join(', ')}. ${LACKING_REMEDY}`,
      );
    throw new InputError(
      `${place}: unknown language "${name}". Expected one of ${this.names.join(', ')}.${didYouMean(name, this.names)}`,
    );
  }

  /** What any of the languages lists, each once. */
  gather(list: (language: KnownLanguage) => readonly string[]): string[] {
    return [...new Set(this.languages.flatMap(list))];
  }
}

/** Makes something once for each registry, such as a schema that has its languages' keys. */
export function perRegistry<Value>(
  make: (registry: Registry) => Value,
): (registry: Registry) => Value {
  const made = new WeakMap<Registry, Value>();
  return (registry) => made.get(registry) ?? made.set(registry, make(registry)).get(registry)!;
}
