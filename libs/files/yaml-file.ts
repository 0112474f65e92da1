import type Yaml from 'yaml';
import type { Document } from 'yaml';
import type * as z from 'zod';
import { InputError, validate, type KeyPath } from '../model/index.js';
import type { JsonFormat } from './json-file.js';
import { namingPasteFaults } from './pasted.js';
import { positionAt, withoutLoneCr } from './text-file.js';

export interface YamlFile<Value> {
  value: Value;
  /** With its comments, for an edit that keeps them. */
  document: Document;
  lineOf(path: KeyPath): number;
}

function parseWith<Schema extends z.ZodType>(
  { isNode, parseDocument, visit }: typeof Yaml,
  { schema, whenEmpty }: Omit<JsonFormat<Schema>, 'fileName'>,
  text: string,
  label: string,
): YamlFile<z.output<Schema>> {
  const document = parseDocument(text, { prettyErrors: false });
  const [error] = document.errors;
  if (error)
    throw new InputError(
      `${label}:${positionAt(text, error.pos[0]).line}: not valid YAML: ${error.message}.`,
    );
  // A no-break space beside a value with no quotes would become a part of it that nobody sees.
  visit(document, {
    Scalar(role, node) {
      if (role !== 'key' && node.type === 'PLAIN' && typeof node.value === 'string')
        node.value = node.value.trim();
    },
  });
  const lineOf = (path: KeyPath): number => {
    const node: unknown = document.getIn(path, true);
    if (isNode(node) && node.range) return positionAt(text, node.range[0]).line;
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  let value: unknown;
  try {
    value = document.toJS() ?? whenEmpty;
  } catch (cause) {
    throw new InputError(`${label}: not valid YAML: ${(cause as Error).message}.`, { cause });
  }
  return { value: validate(schema, value, (path) => `${label}:${lineOf(path)}`), document, lineOf };
}

/** The parser is large and few commands need it, so it is loaded on first use. */
export async function parseYamlText<Schema extends z.ZodType>(
  format: Omit<JsonFormat<Schema>, 'fileName'>,
  text: string,
  label: string,
): Promise<YamlFile<z.output<Schema>>> {
  const yaml = (await import('yaml')).default;
  return namingPasteFaults(withoutLoneCr(text), label, (one) =>
    parseWith(yaml, format, one, label),
  );
}
