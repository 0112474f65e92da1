// Joins the type declarations into one file for each entry, so that they need no other package.
import { readFileSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { noticesFor } from './notices.js';

const bundled = JSON.parse(readFileSync('build/bundled.json', 'utf8'));
await execa('tsc', ['-p', 'tsconfig.build.json'], { preferLocal: true, stdio: 'inherit' });
for (const [name, input] of [
  ['index', 'tools/api/index'],
  ['language', 'tools/api/language'],
  ['plugin', 'tools/nx-plugin/plugin'],
]) {
  const bundle = await rollup({
    input: `build/types/${input}.d.ts`,
    plugins: [dts({ includeExternal: ['zod'] })],
    external: [/^node:/],
    treeshake: { moduleSideEffects: false },
  });
  const { output } = await bundle.write({ file: `dist/${name}.d.ts` });
  bundled.push(...output[0].moduleIds);
}
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', noticesFor(bundled));
