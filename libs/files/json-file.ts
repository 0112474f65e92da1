import * as jsonc from 'jsonc-parser';
import type * as z from 'zod';
import { InputError, validate, type KeyPath } from '../model/index.js';
import { displayPath } from './disk.js';
import { namingPasteFaults } from './pasted.js';
import { positionAt, readTextFile } from './text-file.js';

/** A stored file: its name, its schema, and what an empty one stands for. */
export interface JsonFormat<Schema extends z.ZodType = z.ZodType> {
  fileName: string;
  schema: Schema;
  whenEmpty: unknown;
}

function placeAt(label: string, text: string, offset: number): string {
  const { line, column } = positionAt(text, offset);
  return `${label}:${line}:${column}`;
}

function refuseRepeatedKeys(node: jsonc.Node, text: string, label: string): void {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    if (node.type === 'object') {
      const key: unknown = child.children?.[0]?.value;
      if (seen.has(key)) {
        throw new InputError(
          `${placeAt(label, text, child.offset)}: the key "${String(key)}" is there twice, so one value would be lost. Join the two.`,
        );
      }
      seen.add(key);
    }
    refuseRepeatedKeys(child, text, label);
  }
}

function describeSyntaxError({ error, offset, length }: jsonc.ParseError, text: string): string {
  if (jsonc.printParseErrorCode(error) === 'InvalidSymbol') {
    const word = text.slice(offset, offset + Math.min(length, 40));
    return /^['‘’“”„]/.test(word)
      ? `a string starts with ${word[0]}. Write it in straight double quotes`
      : `${word} is no string in double quotes, number, true, false or null`;
  }
  if (jsonc.printParseErrorCode(error) === 'InvalidEscapeCharacter') {
    return 'a single backslash in a string. Write / in a path';
  }
  return jsonc
    .printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

/** The syntax tree of JSON with comments and trailing commas, or `undefined` if it is empty. */
export function parseJsonTree(text: string, label: string): jsonc.Node | undefined {
  const errors: jsonc.ParseError[] = [];
  try {
    const tree = jsonc.parseTree(text, errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    if (errors[0]) {
      const place = placeAt(label, text, errors[0].offset);
      throw new InputError(`${place}: not valid JSON: ${describeSyntaxError(errors[0], text)}.`);
    }
    if (tree) refuseRepeatedKeys(tree, text, label);
    return tree;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new InputError(`${label}: the JSON is nested too deeply to be read.`, { cause });
  }
}

function nearestNode(tree: jsonc.Node, path: KeyPath): jsonc.Node {
  const found = jsonc.findNodeAtLocation(tree, [...path] as jsonc.JSONPath);
  if (!found) return nearestNode(tree, path.slice(0, -1));
  return found.parent?.type === 'property' ? found.parent : found;
}

export function parseJsonText<Schema extends z.ZodType>(
  { schema, whenEmpty }: Omit<JsonFormat<Schema>, 'fileName'>,
  text: string,
  label: string,
): z.output<Schema> {
  return namingPasteFaults(text, label, (one) => {
    const tree = parseJsonTree(one, label);
    if (!tree) return validate(schema, whenEmpty, () => `${label} is empty`);
    return validate(schema, jsonc.getNodeValue(tree), (path) =>
      placeAt(label, one, nearestNode(tree, path).offset),
    );
  });
}

/** Reads and checks a file, or gives `undefined` if there is none. */
export function readJsonFile<Schema extends z.ZodType>(
  format: Omit<JsonFormat<Schema>, 'fileName'>,
  path: string,
): z.output<Schema> | undefined {
  const text = readTextFile(path);
  return text === undefined ? undefined : parseJsonText(format, text, displayPath(path));
}

/** Sets a value, or appends where `path` ends in -1. Comments and line ends stay as they are. */
export function editJsonText(text: string, path: jsonc.JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return jsonc.applyEdits(text, jsonc.modify(text, path, value, { formattingOptions }));
}
