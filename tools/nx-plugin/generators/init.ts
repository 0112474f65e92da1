import type { NxJsonConfiguration, Tree } from '@nx/devkit';
import * as z from 'zod';
import {
  appendLines,
  editJsonText,
  fixturePattern,
  OUTPUT_FOLDER,
  PACKAGE_NAME,
  parseJsonText,
  relativePath,
  withLfRules,
} from '../../../libs/files/index.js';
import { DEFAULTS_FILE } from '../../../libs/language/index.js';
import { BUILT_IN } from '../../../libs/language/registry/index.js';
import { findFixtures } from '../../../libs/oracle/index.js';
import { nxCan, supportedNx } from '../../nx-support/version.js';

const PLUGIN = `${PACKAGE_NAME}/plugin`;

// These are in the hash of every fixture, so their line ends count too.
const HASHED_ROOT_FILES = ['nx.json', '.gitignore', '.nxignore', DEFAULTS_FILE];

function edit(tree: Tree, path: string, change: (text: string) => string): void {
  const before = tree.read(path, 'utf8')?.replace(/^\uFEFF/, '') ?? '';
  const after = change(before);
  if (after !== before) tree.write(path, after);
}

function configureNx(given: string, version: string): string {
  let text = given.trim() ? given : '{}\n';
  const format = { schema: z.custom<NxJsonConfiguration>(), whenEmpty: {} };
  const { plugins, pluginsConfig } = parseJsonText(format, text, 'nx.json');
  if (!plugins?.some((entry) => (typeof entry === 'string' ? entry : entry.plugin) === PLUGIN)) {
    text = editJsonText(text, ['plugins', -1], PLUGIN);
  }
  // Without this, any change to the lock file affects every fixture.
  const key = 'projectsAffectedByDependencyUpdates';
  if (nxCan(version, 'comparesLockFiles') && pluginsConfig?.['@nx/js']?.[key] === undefined) {
    text = editJsonText(text, ['pluginsConfig', '@nx/js', key], 'auto');
  }
  return text;
}

export function generate(tree: Tree): void {
  const version = supportedNx(tree.root);
  edit(tree, 'nx.json', (text) => configureNx(text, version));
  edit(tree, '.gitignore', (text) =>
    /^\/?\.oracle\/?\s*$/m.test(text) ? text : appendLines(text, [`${OUTPUT_FOLDER}/`]),
  );
  const fixtures = findFixtures([tree.root]).map(({ root }) => relativePath(tree.root, root));
  const patterns = [
    ...['fixtures/', ...fixtures].map(fixturePattern),
    ...HASHED_ROOT_FILES.map((file) => `/${file}`),
    ...BUILT_IN.gather(({ workspaceFiles = [] }) => workspaceFiles),
  ];
  edit(tree, '.gitattributes', (text) => withLfRules(text, patterns));
}
