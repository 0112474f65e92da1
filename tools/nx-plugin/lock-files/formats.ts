// The packages that each kind of lock file names. A link to a folder is no package to Nx.
import { parse as parseJsonc } from 'jsonc-parser';

export type PackageManager = 'bun' | 'yarn' | 'pnpm' | 'npm';

interface LockFormat {
  fileName: string;
  packagesIn(text: string): string[] | Promise<string[]>;
}

type Entries<Entry> = Record<string, Entry> | undefined;

interface NpmEntry {
  version?: string;
  link?: boolean;
  inBundle?: boolean;
}

const entriesOf = <Entry>(entries: Entries<Entry>): [string, Entry][] =>
  Object.entries(entries ?? {});

/** Of `name@version` or `@scope/name@version`. */
const nameIn = (descriptor: string): string => descriptor.slice(0, descriptor.indexOf('@', 1));

function inNpmLock(text: string): string[] {
  const lock = JSON.parse(text) as Record<'packages' | 'dependencies', Entries<NpmEntry>>;
  if (!lock.packages) {
    return entriesOf(lock.dependencies)
      .filter(([, { version }]) => !version?.startsWith('file:'))
      .map(([name]) => name);
  }
  return entriesOf(lock.packages)
    .filter(([path, { link, inBundle }]) => path.includes('node_modules/') && !link && !inBundle)
    .map(([path]) => path.split('node_modules/').at(-1)!);
}

async function inPnpmLock(text: string): Promise<string[]> {
  const { loadAll, FAILSAFE_SCHEMA } = await import('js-yaml');
  // An earlier document, if there is one, locks pnpm itself.
  const lock = loadAll(text, null, { schema: FAILSAFE_SCHEMA }).at(-1) as
    { packages: Entries<{ name?: string }> } | undefined;
  return entriesOf(lock?.packages).map(([key, { name }]) => name ?? nameIn(key.replace(/^\//, '')));
}

async function inYarnLock(text: string): Promise<string[]> {
  const { parseSyml } = (await import('@yarnpkg/parsers')).default;
  return entriesOf<{ linkType?: string }>(parseSyml(text))
    .filter(([key, { linkType }]) => key !== '__metadata' && linkType !== 'soft')
    .map(([descriptors]) => nameIn(descriptors));
}

function inBunLock(text: string): string[] {
  const lock = parseJsonc(text) as { packages: Entries<[descriptor: string]> } | undefined;
  return entriesOf(lock?.packages)
    .filter(([, [descriptor]]) => !descriptor.includes('@workspace:'))
    .map(([, [descriptor]]) => nameIn(descriptor));
}

/** In the order in which Nx looks for them. */
export const LOCK_FORMATS: Record<PackageManager, LockFormat> = {
  bun: { fileName: 'bun.lock', packagesIn: inBunLock },
  yarn: { fileName: 'yarn.lock', packagesIn: inYarnLock },
  pnpm: { fileName: 'pnpm-lock.yaml', packagesIn: inPnpmLock },
  npm: { fileName: 'package-lock.json', packagesIn: inNpmLock },
};
