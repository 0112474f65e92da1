import type * as Vue from '@vue/compiler-sfc';
import type { Framework, Parts } from './component.js';

/** The fields of the template's nodes that hold code, or other nodes. */
interface Node {
  tag?: string;
  name?: string;
  exp?: Expression;
  arg?: Expression;
  props?: Node[];
  children?: Node[];
  content?: string | Expression;
}

interface Expression {
  isStatic?: boolean;
  loc: { start: { offset: number }; source: string };
}

/** `<my-box>` may mean `myBox` or `MyBox`. */
function spellingsOf(name: string): string[] {
  const camel = name.split('.')[0]!.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [camel, camel.replace(/^\w/, (letter) => letter.toUpperCase())];
}

function readTemplate(root: Node): Pick<Parts, 'expressions' | 'names'> {
  const found: Pick<Parts, 'expressions' | 'names'> = { expressions: [], names: [] };
  const nodes = [root];
  for (const { tag, name, exp, arg, content, props = [], children = [] } of nodes) {
    found.names.push(...(tag ? spellingsOf(tag) : []), ...(name ? spellingsOf(`v-${name}`) : []));
    for (const code of [exp, arg, content])
      if (typeof code === 'object' && !code.isStatic)
        found.expressions.push({ start: code.loc.start.offset, text: code.loc.source });
    nodes.push(...props, ...children);
  }
  return found;
}

export const vue: Framework<typeof Vue> = {
  extension: '.vue',
  packageName: '@vue/compiler-sfc',
  entry: '@vue/compiler-sfc',
  oldestMajor: 3,
  product: 'vue',
  read({ parse }, text) {
    const { descriptor, errors } = parse(text, { sourceMap: false });
    // An empty file has no place for its error, and no import. Vue 2 has functional templates.
    const error = (errors as Vue.CompilerError[]).find(
      ({ loc, message }) => loc && !message.includes('<template functional>'),
    );
    if (error) return { line: error.loc!.start.line, message: error.message };
    const { script, scriptSetup, template, styles, customBlocks, cssVars } = descriptor;
    const { expressions, names } = readTemplate((template?.ast ?? {}) as Node);
    const foreign = template?.lang ? template.content.match(/[\w$-]+/g) : undefined;
    const blocks = [script, scriptSetup, template, ...styles, ...customBlocks];
    return {
      scripts: [script, scriptSetup]
        .filter((one) => one !== null)
        .map(({ loc, content, lang }) => ({ start: loc.start.offset, text: content, lang })),
      expressions: [...expressions, ...cssVars.map((one) => ({ start: 0, text: one }))],
      names: [...names, ...(foreign ?? []).flatMap(spellingsOf)],
      linked: blocks.flatMap((one) =>
        one?.src ? [{ start: one.loc.start.offset, text: one.src }] : [],
      ),
    };
  },
};
