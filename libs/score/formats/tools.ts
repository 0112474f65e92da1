import * as z from 'zod';
import { perRegistry, type Registry } from '../../language/registry/index.js';
import {
  closedObject,
  commandField,
  environmentField,
  globField,
  schemaField,
  timeoutField,
  pathField,
} from '../../model/index.js';
import { COMMON_PRESETS } from './presets.js';

/** The conventions about references that a tool may `tolerate`, in any language. */
export const NAME_TOLERANCES = [
  'constructors',
  'callables',
  'rebindings',
  'overridden',
  'stubs',
  'dotted-modules',
  'module-attributes',
  'keys',
  'overloads',
  'strings',
  'unchecked',
] as const;

const share = z.number().min(0, 'must be from 0 to 1.').max(1, 'must be from 0 to 1.').optional();

const switchFields = {
  args: z.array(z.string()).optional().describe('Arguments that turn it on.'),
  env: environmentField.optional().describe('Variables that turn it on.'),
};

const packageSchema = closedObject({
  name: z.string().min(1).describe('Its name, as in {package:NAME}.'),
  sha256: z
    .string()
    .regex(/^(sha256:)?[0-9a-fA-F]{64}$/, 'must be 64 hexadecimal digits.')
    .overwrite((text) => text.slice(-64).toLowerCase())
    .describe('The digest of its file.'),
  file: globField
    .optional()
    .describe('Its file in the registry. Default: the one that has its name.'),
  origin: z.string().optional().describe('Where the file came from. It is only recorded.'),
  ...switchFields,
});

const presetsOf = (registry: Registry): string[] => [
  ...registry.gather(({ presets }) => Object.keys(presets)),
  ...Object.keys(COMMON_PRESETS),
];

const jsonObject = z.record(z.string(), z.unknown()).optional();

const provenancesOf = (registry: Registry): string[] =>
  registry.gather(({ provenances }) => provenances.map(({ name }) => name));

export const toolSchema = perRegistry((registry) =>
  closedObject({
    preset: z
      .string()
      .optional()
      .describe(`One of ${presetsOf(registry).join(', ')}.`),
    executable: z.string().min(1).optional().describe("The program, in place of the preset's."),
    command: commandField
      .optional()
      .describe(
        "The program and its arguments. With no command or preset, the fixture's inferred.json is scored.",
      ),
    args: z.array(z.string()).optional().describe('More arguments, added at the end.'),
    format: z
      .string()
      .optional()
      .describe(
        'edges, map, depcruise, scip, references, lsp or tags. Default: told from the output.',
      ),
    facts: z
      .array(z.enum(['edges', 'references']))
      .min(1)
      .optional()
      .describe('What it is scored on. Default: edges, unless its format holds only references.'),
    files: z
      .record(pathField, z.string())
      .optional()
      .describe('Texts by their paths. The scratch copy gets those that the fixture lacks.'),
    settings: jsonObject.describe("The answers to a server's workspace/configuration."),
    initializationOptions: jsonObject.describe('What a server is given as it starts.'),
    settle: z
      .number()
      .min(0, 'must be 0 or more.')
      .optional()
      .describe('Seconds that a server may take to index without reporting progress. Default: 2.'),
    noAnswer: z
      .array(z.string().min(1))
      .optional()
      .describe(
        'Parts of the error messages with which a server says that it finds no definition.',
      ),
    sample: z
      .int()
      .min(1, 'must be 1 or more.')
      .optional()
      .describe('The most names of a fixture that are compared. Default: all.'),
    followImports: z
      .boolean()
      .optional()
      .describe('An answer that stops at an import on the way to the definition is wrong.'),
    output: globField
      .optional()
      .describe(
        'The file that the tool writes its graph to. Default: {outFile} if it is used, else standard output.',
      ),
    exitCodes: z
      .array(z.int())
      .min(1)
      .optional()
      .describe('The exit codes of a run that worked. Default: [0].'),
    languages: z
      .array(z.string())
      .min(1)
      .optional()
      .describe('The fixtures that it runs on. Default: all.'),
    env: environmentField.optional().describe('Variables for the tool.'),
    timeout: timeoutField.describe(
      'Seconds for one run, or for one answer of a server. Default: 300.',
    ),
    inputs: z
      .array(globField)
      .optional()
      .describe(
        "Globs or folders of the tool's own files, from the workspace root. They are hashed.",
      ),
    version: commandField
      .optional()
      .describe("A command that prints the tool's version. That is hashed."),
    project: z
      .string()
      .min(1)
      .optional()
      .describe("The tool's Nx project, whose build target runs first."),
    portable: z
      .boolean()
      .optional()
      .describe('Its results are the same on every operating system.'),
    claims: z
      .array(globField)
      .min(1)
      .optional()
      .describe('Globs or folders. Only the edges and names of these files are compared.'),
    ignoreProvenance: z
      .array(z.enum([...provenancesOf(registry), 'manual', 'observed', 'optional']))
      .optional()
      .describe('Edges of these kinds are neither missed nor phantoms.'),
    compareRelations: z.boolean().optional().describe('An edge must also have the right relation.'),
    tolerate: z
      .array(
        z.enum(
          registry.gather(({ tolerances, naming }) => [
            ...tolerances,
            ...(naming ? NAME_TOLERANCES : []),
          ]),
        ),
      )
      .optional()
      .describe('Kinds of near miss that are counted apart, and not as findings.'),
    minPrecision: share.describe('The lowest precision that passes. Default: 1.'),
    minRecall: share.describe('The lowest recall that passes. Default: 1.'),
    minReferencePrecision: share.describe('The same for references. Default: minPrecision.'),
    minReferenceRecall: share.describe('The same for references. Default: minRecall.'),
    capabilities: z
      .record(z.string().min(1), closedObject(switchFields))
      .optional()
      .describe(
        'Features that can be turned off. All are on, until shrink finds which are needed.',
      ),
    registry: z
      .string()
      .min(1)
      .optional()
      .describe('The folder that holds the packages, from the workspace root.'),
    packages: z
      .array(packageSchema)
      .optional()
      .describe("The tool's plugin packages. Each is verified before each use."),
    prepare: z
      .array(commandField)
      .optional()
      .describe('Commands that run first, in the same scratch folder.'),
    companions: z
      .array(z.array(globField).min(2))
      .optional()
      .describe(
        'Patterns of files that shrink keeps together, where * stands for the same text: [["*.js", "*.js.map"]].',
      ),
  })
    .refine((tool) => !(tool.preset && tool.command), {
      error: 'give "preset" or "command", not both. To add to a preset, use "args".',
    })
    .refine((tool) => !tool.packages?.length || tool.registry, {
      error: '"packages" needs "registry", the folder that holds them.',
    }),
);

export type ToolDeclaration = z.output<ReturnType<typeof toolSchema>>;
export type ToolPackage = z.output<typeof packageSchema>;

export const TOOLS_FILE = 'oracle.tools.json';

export const toolsFormat = perRegistry((registry) => ({
  fileName: TOOLS_FILE,
  schema: closedObject({
    $schema: schemaField,
    tools: z.record(z.string().min(1), toolSchema(registry)).describe('Each tool by its name.'),
  }).describe('The tools under test.'),
  whenEmpty: { tools: {} },
}));
