import type * as Svelte from 'svelte/compiler';
import { messageOf } from '../../../model/index.js';
import { blank, type Framework, type Parts } from './component.js';

/** A node of the tree that Svelte 4 and 5 both give. */
interface Node {
  type?: string;
  name?: unknown;
  start: number;
  end: number;
}

interface Root {
  html: Node;
  instance?: { start: number; content: Node };
  module?: { start: number; content: Node };
}

const NAMED = /^(InlineComponent|Action|Transition|Animation)$/;
const CODE = /^Identifier$|Expression$|Literal$/;
const FOREIGN = /(?<=<template\s[^>]*\blang\s*=[^>]*>)[^]*(?=<\/template>)/;

function readMarkup(root: Node, text: string): Pick<Parts, 'expressions' | 'names'> {
  const found: Pick<Parts, 'expressions' | 'names'> = { expressions: [], names: [] };
  const nodes = new Set([root]);
  for (const node of nodes) {
    const { type = '', name, start, end } = node;
    if (NAMED.test(type)) found.names.push(String(name).split('.')[0]!);
    if (CODE.test(type)) found.expressions.push({ start, text: text.slice(start, end) });
    else
      for (const child of Object.values(node) as unknown[])
        if (typeof child === 'object' && child !== null) nodes.add(child as Node);
  }
  return found;
}

export const svelte: Framework<typeof Svelte> = {
  extension: '.svelte',
  packageName: 'svelte',
  entry: 'svelte/compiler',
  oldestMajor: 4,
  product: 'svelte',
  async read({ parse, preprocess }, text) {
    // The parser knows no Sass or Pug, and an older one no TypeScript. So it gets the blocks empty.
    const empty = ({ content }: { content: string }): { code: string } => ({
      code: blank(content),
    });
    const { code } = await preprocess(text.replace(FOREIGN, blank), {
      script: empty,
      style: empty,
    });
    let root: Root;
    try {
      root = parse(code) as unknown as Root;
    } catch (error) {
      const { start } = error as { start?: { line: number } };
      return { line: start?.line ?? 1, message: messageOf(error).split('\n')[0]! };
    }
    const { expressions, names } = readMarkup(root.html, text);
    return {
      scripts: [root.module, root.instance].flatMap((script) => {
        if (!script) return [];
        const { start, end } = script.content;
        const lang = /\s(?:lang\s*=\s*["']?|type\s*=\s*["']?text\/)(\w+)/.exec(
          text.slice(script.start, start),
        )?.[1];
        return { start, text: text.slice(start, end), lang };
      }),
      expressions,
      // `$count` reads the store `count`, in a script too.
      names: [
        ...names,
        ...(text.match(/(?<=\$)[\w$]+/g) ?? []),
        ...(FOREIGN.exec(text)?.[0].match(/[\w$]+/g) ?? []),
      ],
      linked: [],
    };
  },
};
