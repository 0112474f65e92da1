// Lists what a built package offers to other programs, one sentence for each thing.
import { join } from 'node:path';
import { execa } from 'execa';
import { list, readJson } from './folders.js';

const node = async (cwd: string, ...args: string[]) =>
  (await execa(process.execPath, args, { cwd })).stdout;

/** The entries under one heading of a command's help, each on one line. */
const section = (help: string, heading: string) =>
  (new RegExp(`^${heading}:\\n([^]*?)(\\n\\n|$(?![^]))`, 'm').exec(help)?.[1] ?? '')
    .replace(/\n {3,}/g, ' ')
    .split('\n')
    .filter(Boolean);

async function commandSurface(root: string) {
  const help = (...args: string[]) => node(root, 'dist/cli.js', ...args, '--help');
  const describe = (name: string, text: string) => [
    `command ${/^Usage: (.*)/.exec(text)![1]}`,
    ...[...section(text, 'Options'), ...section(text, 'Arguments')].flatMap((entry) => {
      const flag = `flag ${name} ${entry.trim().split(/ {2,}/)[0]}`;
      const choices = /choices: ((?:"[^"]*"(?:, )?)+)/.exec(entry)?.[1].match(/"[^"]*"/g) ?? [];
      const fallback = /default: ("[^"]*"|\d+)\)/.exec(entry)?.[1];
      return [
        flag,
        ...choices.map((choice) => `${flag} takes ${choice}`),
        ...(fallback ? [`${flag} defaults to ${fallback}`] : []),
      ];
    }),
  ];
  const top = await help();
  const names = section(top, 'Commands').map((entry) => entry.trim().split(' ')[0]);
  const each = await Promise.all(
    names.filter((name) => name !== 'help').map(async (name) => describe(name, await help(name))),
  );
  return [...describe('fixture-oracle', top), ...each.flat()];
}

async function exportSurface(root: string) {
  const { bin, exports } = readJson(root, 'package.json');
  const script = `for (const [name, value] of Object.entries(await import(process.argv[1])))
    console.log('export', process.argv[1], name, typeof value);`;
  const entries = Object.keys(exports).filter((entry) => exports[entry].default);
  const names = await Promise.all(
    entries.map((entry) =>
      node(root, '--input-type=module', '-e', script, join('nx-fixture-oracle', entry)),
    ),
  );
  return [
    ...Object.keys(bin).map((name) => `program ${name}`),
    ...Object.keys(exports).map((entry) => `entry ${entry}`),
    ...names.flatMap((text) => text.split('\n')),
  ];
}

interface Schema {
  type?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema | Schema[];
  anyOf?: Schema[];
  additionalProperties?: Schema | boolean;
}

function schemaLines(place: string, schema: Schema): string[] {
  const { type, required = [], properties = {}, items = [], anyOf = [] } = schema;
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  const rest = schema.additionalProperties;
  return [
    ...(type ? [`${place} takes ${type}`] : []),
    ...values.map((value) => `${place} takes ${JSON.stringify(value)}`),
    ...('default' in schema ? [`${place} defaults to ${JSON.stringify(schema.default)}`] : []),
    ...required.map((key) => `${place} needs ${key}`),
    ...Object.entries(properties).flatMap(([key, one]) => schemaLines(`${place}.${key}`, one)),
    ...[items].flat().flatMap((one) => schemaLines(`${place}[]`, one)),
    ...anyOf.flatMap((one) => schemaLines(place, one)),
    ...(typeof rest === 'object' ? schemaLines(`${place}.*`, rest) : []),
  ];
}

function nxSurface(root: string) {
  return ['executor', 'generator'].flatMap((kind) =>
    Object.entries<{ schema: string }>(readJson(root, `${kind}s.json`)[`${kind}s`]).map(
      ([name, { schema }]) => `${kind} ${name} has the options of ${schema}`,
    ),
  );
}

export async function surfaceOf(root: string): Promise<string[]> {
  const schemas = list(root, 'schemas').flatMap((name) =>
    schemaLines(`schema ${name} $`, readJson(root, 'schemas', name)),
  );
  const all = [
    ...(await commandSurface(root)),
    ...(await exportSurface(root)),
    ...nxSurface(root),
    ...schemas,
  ];
  return [...new Set(all)];
}
