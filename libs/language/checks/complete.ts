// Makes a whole language of a package's definition: the defaults go in, and each answer is checked.
import * as z from 'zod';
import { remember } from '../../model/index.js';
import {
  LanguageError,
  plainOutline,
  plainText,
  type Compiler,
  type CompilerDefinition,
  type DerivationDefinition,
  type Insight,
  type Language,
  type LanguageDefinition,
  type Sources,
} from '../index.js';
import {
  checkDerivation,
  explanationSchema,
  identitySchema,
  inputsSchema,
  outlineSchema,
  problemInOutline,
  toolValuesSchema,
} from './answers.js';
import { callPackage, type CallOptions } from './calls.js';
import { checkDefinition, checkValue, functionField } from './definition.js';

const labelOf = ({ name }: LanguageDefinition, method: string): string =>
  `The language ${name}: ${method}()`;

/** The config's `env` is for the toolchain, so a package finds it among the caller's variables. */
function withVariables(sources: Sources): Sources {
  const { caller, config } = sources;
  if (!config.env) return sources;
  return {
    ...sources,
    caller: { ...caller, environment: { ...caller.environment, ...config.env } },
  };
}

/** Makes a method of a package's `work`. The answer must fit `schema`. */
function checked<Schema extends z.ZodType, Rest extends unknown[]>(
  label: string,
  schema: Schema,
  work: (sources: Sources, ...rest: Rest) => unknown,
  { maySkip }: Pick<CallOptions, 'maySkip'> = {},
): (sources: Sources, ...rest: Rest) => Promise<z.output<Schema>> {
  return async (sources, ...rest) => {
    const options = { limits: sources.limits, maySkip };
    const answer = await callPackage(label, () => work(withVariables(sources), ...rest), options);
    return checkValue(schema, answer, label);
  };
}

/** A tolerance that nothing tells would blame a tool for what its declaration excuses. */
function insightOf(
  { tolerances = [] }: LanguageDefinition,
  given: DerivationDefinition,
  label: string,
): Insight {
  const insight = given.insight?.() ?? {};
  const idle = tolerances.find((name) => !insight.kinship?.[name]);
  if (idle === undefined) return insight;
  throw new LanguageError(`${label}: insight().kinship has no test for the tolerance "${idle}".`);
}

function completeCompiler(
  definition: LanguageDefinition,
  own: CompilerDefinition,
  inputs: Language['inputs'],
): Compiler {
  const { placeholders = [] } = definition;
  const at = (method: string): string => labelOf(definition, method);
  const identify = checked(at('identify'), identitySchema, (sources) => own.identify(sources), {
    maySkip: true,
  });
  const explain = checked(at('explain'), explanationSchema.optional(), (sources) =>
    own.explain?.(sources),
  );
  const derive = checked(at('derive'), z.custom<DerivationDefinition>(), own.derive.bind(own));
  const outline = checked(at('outline'), outlineSchema, own.outline?.bind(own) ?? plainOutline);
  const toolValues = checked(
    at('toolValues'),
    toolValuesSchema,
    (sources, names: ReadonlySet<string>) => own.toolValues?.(sources, names) ?? { values: {} },
  );
  const hashed = new Map<string, Promise<unknown>>();
  return {
    identify,
    async explain(sources) {
      const version = await identify(sources);
      return (await explain(sources)) ?? { version, reason: 'a language package gives it' };
    },
    async derive(sources, kinds) {
      // What fails for the fingerprint must fail here too, or a graph would be stored with no key.
      await remember(hashed, sources.root, () => identify(sources).then(() => inputs(sources)));
      const given = await derive(sources, kinds);
      const derivation = checkDerivation(definition, sources, given, at('derive'));
      return { ...derivation, insight: () => insightOf(definition, given, at('derive')) };
    },
    readText: checked(at('readText'), z.string(), own.readText?.bind(own) ?? plainText),
    async outline(sources, file) {
      const answer = await outline(sources, file);
      const problem = problemInOutline(sources, file, answer);
      if (problem) throw new LanguageError(`The language ${definition.name}: ${problem}`);
      return answer;
    },
    async toolValues(sources, names) {
      const answer = await toolValues(sources, names);
      const lacking = placeholders.find(
        (one) => names.has(one) && !Object.hasOwn(answer.values, one),
      );
      if (lacking === undefined) return answer;
      throw new LanguageError(
        `${at('toolValues')}: there is no value for the placeholder {${lacking}}.`,
      );
    },
    close: () => callPackage(at('close'), () => own.close?.()),
  };
}

const compilerSchema = z.object({ identify: functionField, derive: functionField });

/** `label` names the package in an error. */
export function completeLanguage(exported: unknown, label: string): Language {
  const definition = checkDefinition(exported, label);
  const {
    settings = z.object({}),
    tolerances = [],
    placeholders = [],
    presets = {},
    codeFiles = [],
  } = definition;
  const inputs = checked(
    labelOf(definition, 'inputs'),
    inputsSchema,
    (sources) => definition.inputs?.(sources) ?? {},
  );
  return {
    ...definition,
    settings,
    tolerances,
    placeholders,
    presets,
    codeFiles,
    inputs,
    async open(options) {
      const compiler = await callPackage(
        labelOf(definition, 'open'),
        () => definition.open(options),
        { maySkip: true },
      );
      checkValue(compilerSchema, compiler, labelOf(definition, 'open'));
      return completeCompiler(definition, compiler, inputs);
    },
  };
}
