import type * as Astro from '@astrojs/compiler';
import type { Node } from '@astrojs/compiler/types';
import type { Framework, Parts, Piece } from './component.js';

const ERROR = 1;

export const astro: Framework<typeof Astro> = {
  extension: '.astro',
  packageName: '@astrojs/compiler',
  entry: '@astrojs/compiler',
  oldestMajor: 2,
  product: 'astro',
  async read({ parse }, text) {
    const { ast, diagnostics } = await parse(text, { position: true });
    const error = diagnostics.find(({ severity }) => Number(severity) === ERROR);
    if (error) return { line: Math.max(error.location.line, 1), message: error.text };

    const bytes = Buffer.from(text);
    // A position counts bytes, and may lie a little before its text.
    const locate = (own: string, { position }: { position?: Node['position'] }): Piece => {
      const near = bytes.subarray(0, position?.start.offset ?? 0).toString().length;
      const start = text.indexOf(own, near);
      return { start: start === -1 ? Math.max(text.indexOf(own), 0) : start, text: own };
    };
    const parts: Required<Parts> = {
      scripts: [],
      apart: [],
      expressions: [],
      names: [],
      linked: [],
    };
    const nodes: Node[] = [ast];
    for (const node of nodes) {
      if (node.type === 'frontmatter')
        parts.scripts.push({ ...locate(node.value, node), lang: 'ts' });
      if (!('children' in node)) continue;
      nodes.push(...node.children);
      const texts = node.children.flatMap((one) => (one.type === 'text' ? [one] : []));
      if (node.type === 'expression')
        parts.expressions.push(...texts.map((one) => locate(one.value, one)));
      if (!('attributes' in node)) continue;
      if (node.type === 'component') parts.names.push(node.name.split('.')[0]!);
      for (const one of node.attributes.filter(
        ({ kind }) => kind !== 'quoted' && kind !== 'empty',
      )) {
        const { start, text: own } = locate(one.value || one.name, one);
        parts.expressions.push({
          start,
          text: one.kind === 'template-literal' ? `\`${own}\`` : own,
        });
      }
      // Any other attribute makes Astro leave the script to the browser.
      if (node.name !== 'script' || node.attributes.some(({ name }) => name !== 'src')) continue;
      const [src] = node.attributes;
      if (src?.kind === 'quoted') parts.linked.push(locate(src.value, src));
      parts.apart.push(...texts.map((one) => locate(one.value, node)));
    }
    return parts;
  },
};
