import { join } from 'node:path';
import type { KnownPreset } from '../../language/index.js';
import { OFFLINE, STEERING } from './variables.js';

/** The fixture's own Go and platform, with no module but those in the fixture. */
const AS_THE_ORACLE = {
  env: {
    ...OFFLINE,
    PATH: '{goSearchPath}',
    GOOS: '{goos}',
    GOARCH: '{goarch}',
    GOFLAGS: '{goFlags}',
    CGO_ENABLED: '{cgo}',
    GOPACKAGESDRIVER: 'off',
  },
  hiddenVariables: STEERING,
  setUp: ({ spareFolder }) => ({ env: { GOMODCACHE: join(spareFolder, 'modules') } }),
} satisfies Partial<KnownPreset>;

export const PRESETS: Readonly<Record<string, KnownPreset>> = {
  gopls: {
    ...AS_THE_ORACLE,
    command: ['gopls', 'serve'],
    version: ['gopls', 'version'],
    format: 'lsp',
    settle: 0,
    noAnswer: [
      'failed to resolve import',
      'no identifier found',
      'no object',
      'has no readable files',
    ],
  },
  'go-list': {
    ...AS_THE_ORACLE,
    command: ['{goHelper}', 'list', '{go}'],
    version: ['{go}', 'env', 'GOVERSION'],
    format: 'map',
    tolerate: ['packages'],
    ignoreProvenance: ['reference'],
  },
};
