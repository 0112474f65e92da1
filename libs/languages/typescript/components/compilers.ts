// Finds the compilers of components among the workspace's packages. It loads none of them.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as z from 'zod';
import { readJsonFile } from '../../../files/index.js';
import { selectFiles, type Sources } from '../../../language/index.js';
import { codeOf, count, InputError } from '../../../model/index.js';
import { astro } from './astro.js';
import type { Framework } from './component.js';
import { svelte } from './svelte.js';
import { vue } from './vue.js';

export const FRAMEWORKS: Framework[] = [vue, svelte, astro];

export interface Installed {
  framework: Framework;
  /** The path of its `package.json`. */
  manifest: string;
  version: string;
}

const MANIFEST = { schema: z.object({ version: z.string() }), whenEmpty: {} };

function manifestOf(name: string, from: string | undefined): string | undefined {
  try {
    return from && createRequire(from).resolve(`${name}/package.json`);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}

/** It is looked for from the fixture and the workspace. pnpm shows it only to the product. */
function find(framework: Framework, { root, workspaceRoot }: Sources): Installed | undefined {
  const { packageName, product, oldestMajor } = framework;
  return [root, workspaceRoot]
    .map((folder) => join(folder, 'package.json'))
    .flatMap((from) => [
      manifestOf(packageName, from),
      manifestOf(packageName, manifestOf(product, from)),
    ])
    .filter((manifest) => manifest !== undefined)
    .map((manifest) => ({
      framework,
      manifest,
      version: readJsonFile(MANIFEST, manifest)?.version ?? '',
    }))
    .find(({ version }) => parseInt(version) >= oldestMajor);
}

/** The compilers that a fixture's components need. One that is absent is an error. */
export function componentCompilers(sources: Sources): Installed[] {
  if (!sources.config.embeddedSources) return [];
  return FRAMEWORKS.flatMap((framework) => {
    const { extension, packageName, oldestMajor } = framework;
    const files = selectFiles(sources, [extension]);
    if (files.length === 0) return [];
    const installed = find(framework, sources);
    if (installed) return installed;
    throw new InputError(
      `To read ${count(files.length, `${extension} file`)} such as ${files[0]}, the workspace needs ${packageName} ${oldestMajor} or later. Install it, as with "npm install --save-dev ${packageName}", or add those files to "exclude".`,
    );
  });
}
