// Bundles the package into dist/, and the repository's own scripts into build/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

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

function licenceNotices(inputs) {
  const folders = inputs.flatMap(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
  });
}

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
writeFileSync(
  'dist/THIRD-PARTY-LICENSES.txt',
  licenceNotices(Object.keys({ ...metafile.inputs, ...page.metafile.inputs })).join('\n\n'),
);

await build({
  ...shared,
  entryPoints: { schemas: 'tools/build/schemas.ts', bench: 'tools/bench/main.ts' },
  outdir: 'build',
  external: ['typescript', 'playwright-core'],
});
