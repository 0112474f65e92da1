// Bundles the package into dist/, and the repository's own scripts into build/.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { asComment, noticesFor } from './notices.js';

const namesIn = (manifest, key) => Object.keys(JSON.parse(readFileSync(manifest, 'utf8'))[key]);
const nxEntries = (kind) =>
  namesIn(`${kind}s.json`, `${kind}s`).map((name) => [
    `${kind}-${name}`,
    `tools/nx-plugin/${kind}s/${name}.ts`,
  ]);

const shared = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['typescript'],
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  ...shared,
  entryPoints: Object.fromEntries([
    ['index', 'tools/api/index.ts'],
    ['cli', 'tools/cli/main.ts'],
    ['language', 'tools/api/language.ts'],
    ['plugin', 'tools/nx-plugin/plugin.ts'],
    ['probe', 'tools/nx-plugin/fingerprint/main.ts'],
    ['remote-cache', 'tools/remote-cache/start.ts'],
    ...nxEntries('executor'),
    ...nxEntries('generator'),
  ]),
  outdir: 'dist',
  splitting: true,
  // Minified code holds no path, so a build is the same with any package manager. It is hashed.
  minify: true,
  metafile: true,
});
const page = await build({
  entryPoints: ['libs/report/client/main.tsx', 'libs/report/client/style.css'],
  outdir: 'dist/report',
  bundle: true,
  minify: true,
  metafile: true,
});
// A report is passed on by itself, so it carries its own notices.
appendFileSync('dist/report/main.js', asComment(noticesFor(Object.keys(page.metafile.inputs))));

await build({
  ...shared,
  entryPoints: {
    schemas: 'tools/build/schemas.ts',
    bench: 'tools/bench/main.ts',
    'nx-floor': 'tools/bench/nx-floor.ts',
  },
  outdir: 'build',
  external: ['typescript', 'playwright-core'],
});
// The notices are written once the declarations are bundled too.
writeFileSync(
  'build/bundled.json',
  JSON.stringify(Object.keys({ ...metafile.inputs, ...page.metafile.inputs })),
);
