import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = join(dirname(fileURLToPath(import.meta.url)), '../..');

/** Text and bytes are written as they are, and anything else as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

export function writeFiles(root: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    const isRaw = typeof content === 'string' || ArrayBuffer.isView(content);
    fs.writeFileSync(join(root, path), isRaw ? (content as string) : JSON.stringify(content));
  }
  return root;
}

export const makeFolder = (files: Files = {}) =>
  writeFiles(fs.mkdtempSync(join(process.env.TEST_SCRATCH!, 'case-')), files);

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const read = (...path: string[]) => fs.readFileSync(join(...path), 'utf8');
export const readJson = (...path: string[]) => JSON.parse(read(...path));
export const exists = (...path: string[]) => fs.existsSync(join(...path));
export const list = (...path: string[]) =>
  exists(...path) ? fs.readdirSync(join(...path)).sort() : [];
export const remove = (...path: string[]) => fs.rmSync(join(...path), { recursive: true });

/** Every file under a folder with its text, to show that nothing changed. */
export function snapshot(root: string): Record<string, string> {
  const paths = fs
    .readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(root, path), read(path)]));
}

export function writeScript(path: string, body: string): string {
  writeFiles('/', { [path]: `#!/bin/sh\n${body}\n` });
  fs.chmodSync(path, 0o755);
  return path;
}

export const edge = (source: string, target: string, relation = 'imports') => ({
  source,
  target,
  relation,
});

export const pairs = (edges: { source: string; target: string }[]) =>
  edges.map(({ source, target }) => `${source} -> ${target}`);

/** Gives a workspace the compilers of components, as an install would. */
export function linkCompilers(root: string, names = ['svelte', '@vue', '@astrojs']): string {
  fs.mkdirSync(join(root, 'node_modules'), { recursive: true });
  for (const name of names)
    fs.symlinkSync(join(REPOSITORY, 'node_modules', name), join(root, 'node_modules', name));
  return root;
}
