// Reads each Cargo.toml as data. Cargo itself is never run.
import * as z from 'zod';
import { displayPath, readTextFile } from '../../files/index.js';
import { parseToml } from '../../files/toml-text.js';
import { folderAt, folderOf, foldersOutward, ownIn, validate } from '../../model/index.js';
import { MANIFEST } from './places.js';
import type { RustSources } from './settings.js';

const edition = z.enum(['2015', '2018', '2021', '2024']);

const crateName = z
  .string()
  .regex(/^[\p{XID_Continue}-]+$/u, 'may hold only letters, digits, - and _.');

const dependencies = z.record(
  z.string(),
  z.preprocess(
    (value) => (typeof value === 'string' ? {} : value),
    z.looseObject({
      path: z.string().optional(),
      package: z.string().optional(),
      workspace: z.boolean().optional(),
      optional: z.boolean().optional(),
      features: z.array(z.string()).optional(),
      'default-features': z.boolean().optional(),
    }),
  ),
);

const tables = z.looseObject({
  dependencies: dependencies.optional(),
  'dev-dependencies': dependencies.optional(),
  'build-dependencies': dependencies.optional(),
});

const target = z.looseObject({
  name: z.string().optional(),
  path: z.string().optional(),
  edition: edition.optional(),
  'proc-macro': z.boolean().optional(),
});

const schema = tables
  .extend({
    package: z
      .looseObject({
        name: crateName,
        edition: z.union([edition, z.looseObject({ workspace: z.literal(true) })]).optional(),
        build: z.union([z.string(), z.boolean()]).optional(),
      })
      .optional(),
    workspace: z
      .looseObject({
        package: z.looseObject({ edition: edition.optional() }).optional(),
        dependencies: dependencies.optional(),
      })
      .optional(),
    features: z.record(z.string(), z.array(z.string())).optional(),
    target: z.record(z.string(), tables).optional(),
    patch: z.record(z.string(), dependencies).optional(),
    lib: target.extend({ name: crateName.optional() }).optional(),
    bin: z.array(target).optional(),
    example: z.array(target).optional(),
    test: z.array(target).optional(),
    bench: z.array(target).optional(),
  })
  .refine((one) => one.package ?? one.workspace, 'has neither a [package] nor a [workspace].');

export type Manifest = z.output<typeof schema>;

const KINDS = ['dependencies', 'dev-dependencies', 'build-dependencies'] as const;

export interface Dependency {
  /** As the manifest calls it. Code uses the name of its library, unless it `isRenamed`. */
  key: string;
  isRenamed: boolean;
  kind: (typeof KINDS)[number];
  /** Of its package, if that is in the fixture. */
  folder?: string;
  isOptional: boolean;
  features: string[];
}

export interface Package {
  name: string;
  folder: string;
  edition: string;
  manifest: Manifest;
  dependencies: Dependency[];
}

function dependenciesOf(
  manifest: Manifest,
  folder: string,
  [top, root]: [string, Manifest],
): Dependency[] {
  const patches = Object.values(root.patch ?? {});
  return [manifest, ...Object.values(manifest.target ?? {})].flatMap((table) =>
    KINDS.flatMap((kind) =>
      Object.entries(table[kind] ?? {}).map(([key, own]) => {
        const shared = own.workspace ? ownIn(root.workspace?.dependencies ?? {}, key) : undefined;
        const { path, package: name, 'default-features': hasDefaults = true } = shared ?? own;
        const patch = patches.map((one) => ownIn(one, name ?? key)?.path).find(Boolean);
        const [base, written] = path === undefined ? [top, patch] : [shared ? top : folder, path];
        return {
          key,
          isRenamed: name !== undefined,
          kind,
          folder: written === undefined ? undefined : folderAt(base, written),
          isOptional: own.optional ?? false,
          features: [
            ...(hasDefaults ? ['default'] : []),
            ...(shared?.features ?? []),
            ...(own.features ?? []),
          ],
        };
      }),
    ),
  );
}

export function readPackages({ listing }: RustSources): Package[] {
  const files = listing.files.filter((file) => file === folderOf(file) + MANIFEST);
  const manifests = new Map(
    files.map((file) => {
      const path = listing.locate(file);
      const label = displayPath(path);
      return [folderOf(file), validate(schema, parseToml(readTextFile(path)!, label), () => label)];
    }),
  );
  return [...manifests].flatMap(([folder, manifest]) => {
    if (!manifest.package) return [];
    const top =
      foldersOutward(folder + MANIFEST).find((one) => manifests.get(one)?.workspace) ?? folder;
    const root = manifests.get(top)!;
    const { name, edition: own = '2015' } = manifest.package;
    return {
      name,
      folder,
      edition: typeof own === 'string' ? own : (root.workspace?.package?.edition ?? '2021'),
      manifest,
      dependencies: dependenciesOf(manifest, folder, [top, root]),
    };
  });
}
