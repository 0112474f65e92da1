// Writes the JSON Schemas and Nx's manifests from the zod schemas. With --check it only compares.
import { readdirSync, rmSync } from 'node:fs';
import * as z from 'zod';
import { FROZEN, SCENARIOS } from '../../libs/crystallize/formats/index.js';
import { isFolder, readTextFile, writeSafely, type JsonFormat } from '../../libs/files/index.js';
import { GOLDEN, GOLDEN_CASE } from '../../libs/golden/formats/index.js';
import { ALLOWLIST, rulesFormat } from '../../libs/guard/formats/index.js';
import { BUILT_IN } from '../../libs/language/registry/index.js';
import { serializeJson } from '../../libs/model/index.js';
import {
  configFormat,
  defaultsFormat,
  EXPECTED,
  OVERRIDES,
} from '../../libs/oracle/formats/index.js';
import { BASELINE, PROBES, toolsFormat } from '../../libs/score/formats/index.js';
import { FINDING } from '../../libs/shrink/formats/index.js';
import { EXECUTORS } from '../nx-plugin/executors/schemas.js';
import { GENERATORS } from '../nx-plugin/generators/schemas.js';
import { pluginOptionsSchema } from '../nx-plugin/options.js';

function toJsonSchema(schema: z.ZodType): object {
  const result = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  const language = result.properties?.language;
  if (typeof language === 'object') language.enum = BUILT_IN.names;
  return result;
}

/** Every file that users write. Each gets a JSON Schema for editors. */
const JSON_FORMATS: readonly JsonFormat[] = [
  ...[configFormat, defaultsFormat, toolsFormat, rulesFormat].map((format) => format(BUILT_IN)),
  ...[
    OVERRIDES,
    EXPECTED,
    PROBES,
    BASELINE,
    FINDING,
    SCENARIOS,
    FROZEN,
    ALLOWLIST,
    GOLDEN,
    GOLDEN_CASE,
  ],
];

const files = new Map<string, object>();
for (const { fileName, schema } of JSON_FORMATS) {
  const editorHints = { allowComments: true, allowTrailingCommas: true };
  const path = `schemas/${fileName.replace(/\.(json|toml)$/, '')}.schema.json`;
  files.set(path, { ...toJsonSchema(schema), ...editorHints });
}
files.set('schemas/plugin-options.schema.json', toJsonSchema(pluginOptionsSchema));

function addManifest(
  kind: string,
  schemas: Record<string, z.ZodType>,
  code: (bundle: string) => object,
): void {
  const entries = Object.entries(schemas).map(([name, schema]): [string, object] => {
    const path = `schemas/${kind}-${name}.schema.json`;
    files.set(path, toJsonSchema(schema));
    const { description } = schema;
    return [name, { description, schema: `./${path}`, ...code(`./dist/${kind}-${name}.js`) }];
  });
  files.set(`${kind}s.json`, { [`${kind}s`]: Object.fromEntries(entries) });
}
addManifest('executor', EXECUTORS, (bundle) => ({
  implementation: `${bundle}#single`,
  batchImplementation: `${bundle}#batch`,
  preferBatch: true,
}));
addManifest('generator', GENERATORS, (bundle) => ({ factory: `${bundle}#generate` }));

const changed = [...files].filter(([path, value]) => readTextFile(path) !== serializeJson(value));
const present = isFolder('schemas') ? readdirSync('schemas').map((name) => `schemas/${name}`) : [];
const surplus = present.filter((path) => !files.has(path));
if (process.argv.includes('--check')) {
  const stale = [...changed.map(([path]) => path), ...surplus];
  for (const path of stale) console.error(`${path} is out of date. Run: npm run schemas`);
  process.exitCode = stale.length > 0 ? 1 : 0;
} else {
  for (const [path, value] of changed) writeSafely(path, serializeJson(value));
  for (const path of surplus) rmSync(path);
}
