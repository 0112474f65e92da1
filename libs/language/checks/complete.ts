// Makes a whole language of a package's definition: the defaults go in, and each answer is checked.
import * as z from 'zod';
import { decodeLeniently, digestBytes } from '../../files/index.js';
import { messageOf, OracleError } from '../../model/index.js';
import {
  LanguageError,
  readSource,
  type Compiler,
  type CompilerDefinition,
  type DerivationDefinition,
  type Insight,
  type Language,
  type LanguageDefinition,
  type Outline,
  type Sources,
} from '../index.js';
import {
  checkDerivation,
  identitySchema,
  inputsSchema,
  outlineSchema,
  toolValuesSchema,
} from './answers.js';
import { checkDefinition, checkValue, functionField } from './definition.js';

const labelOf = ({ name }: LanguageDefinition, method: string): string =>
  `The language ${name}: ${method}()`;

/** The product's own errors keep their meaning. Any other is a fault of the package. */
async function call<Result>(label: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof OracleError) throw cause;
    throw new LanguageError(`${label} threw: ${messageOf(cause)}`, cause);
  }
}

async function ask<Schema extends z.ZodType>(
  label: string,
  schema: Schema,
  work: () => unknown,
): Promise<z.output<Schema>> {
  return checkValue(schema, await call(label, work), label);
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

/** With no outline a file has no statements, so it is shrunk by its lines. */
const plainOutline = (sources: Sources, file: string): Outline => ({
  definitions: [],
  statements: [],
  shape: digestBytes(readSource(sources, file)),
  hasMisplaced: false,
});

function completeCompiler(definition: LanguageDefinition, own: CompilerDefinition): Compiler {
  const { placeholders = [] } = definition;
  const at = (method: string): string => labelOf(definition, method);
  const identify: Compiler['identify'] = (sources) =>
    ask(at('identify'), identitySchema, () => own.identify(sources));
  return {
    identify,
    explain: (sources) =>
      call(at('explain'), async () =>
        own.explain
          ? own.explain(sources)
          : { version: await identify(sources), reason: 'a language package gives it' },
      ),
    async derive(sources, kinds) {
      const given = await call(at('derive'), () => own.derive(sources, kinds));
      const checked = checkDerivation(definition, sources, given, at('derive'));
      return { ...checked, insight: () => insightOf(definition, given, at('derive')) };
    },
    readText: (sources, file) =>
      ask(at('readText'), z.string(), () =>
        own.readText ? own.readText(sources, file) : decodeLeniently(readSource(sources, file)),
      ),
    outline: (sources, file) =>
      ask(at('outline'), outlineSchema, () =>
        own.outline ? own.outline(sources, file) : plainOutline(sources, file),
      ),
    async toolValues(sources, names) {
      const label = at('toolValues');
      const answer = await ask(
        label,
        toolValuesSchema,
        () => own.toolValues?.(sources, names) ?? { values: {} },
      );
      const lacking = placeholders.find(
        (one) => names.has(one) && !Object.hasOwn(answer.values, one),
      );
      if (lacking === undefined) return answer;
      throw new LanguageError(`${label}: there is no value for the placeholder {${lacking}}.`);
    },
    close: () => call(at('close'), () => own.close?.()),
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
  return {
    ...definition,
    settings,
    tolerances,
    placeholders,
    presets,
    codeFiles,
    inputs: (sources) =>
      ask(labelOf(definition, 'inputs'), inputsSchema, () => definition.inputs?.(sources) ?? {}),
    async open(options) {
      const compiler = await call(labelOf(definition, 'open'), () => definition.open(options));
      checkValue(compilerSchema, compiler, labelOf(definition, 'open'));
      return completeCompiler(definition, compiler);
    },
  };
}
