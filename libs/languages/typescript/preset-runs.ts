// What madge and dependency-cruiser cannot be told on their command lines.
import { join } from 'node:path';
import { decodeLeniently, isFile, readBytes, writeSafely } from '../../files/index.js';
import type { PresetRun, PresetAdditions } from '../../language/index.js';

/** Each setting that changes madge's graph and that the preset's flags leave open, at its default. */
const MADGE_DEFAULTS = {
  excludeRegExp: false,
  includeNpm: false,
  requireConfig: null,
  webpackConfig: null,
  detectiveOptions: null,
  dependencyFilter: false,
};

function dropMadgeKey(manifest: string): void {
  if (!isFile(manifest)) return;
  const text = decodeLeniently(readBytes(manifest));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // Then madge cannot read it either.
    return;
  }
  if (typeof value === 'object' && value !== null && 'madge' in value)
    writeSafely(manifest, JSON.stringify({ ...value, madge: undefined }, null, 2));
}

/** The file that `madge_config` names beats every `.madgerc`, but `package.json` would beat it. */
export function setUpMadge({ root, spareFolder }: PresetRun): PresetAdditions {
  const config = join(spareFolder, 'madge.json');
  writeSafely(config, JSON.stringify(MADGE_DEFAULTS));
  dropMadgeKey(join(root, 'package.json'));
  return { env: { madge_config: config } };
}

/** Only a config can ask which imports the compiler drops, and the flag would beat that config. */
export function setUpCruiser({ spareFolder, args }: PresetRun): PresetAdditions {
  if (args.some((arg) => /^(-[cv]|--(no-config|config|validate)(=|$))/.test(arg)))
    return { args: ['--ts-pre-compilation-deps'] };
  const config = join(spareFolder, 'dependency-cruiser.json');
  writeSafely(config, JSON.stringify({ options: { tsPreCompilationDeps: 'specify' } }));
  return { args: ['--config', config] };
}
