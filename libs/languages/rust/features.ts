// The features that are on, as in a build of all the fixture's packages together.
import { refuseIdleSetting } from '../../language/index.js';
import { didYouMean, ownIn } from '../../model/index.js';
import type { Dependency, Package } from './manifests.js';
import type { RustSources } from './settings.js';

/** An optional dependency is a feature too, unless one of the features has it as `dep:name`. */
function featuresOf({
  manifest: { features = {} },
  dependencies,
}: Package): Record<string, string[]> {
  const written = Object.values(features).flat();
  const implied = dependencies
    .filter(({ key, isOptional }) => isOptional && !written.includes(`dep:${key}`))
    .map(({ key }): [string, string[]] => [key, [`dep:${key}`]]);
  return { ...Object.fromEntries(implied), ...features };
}

export class Features {
  /** For each package its features, with what they list, such as `dep:log` and `log/std`. */
  readonly #on: Map<Package, Set<string>>;

  constructor(sources: RustSources, packages: readonly Package[]) {
    const { features = [], defaultFeatures = true } = sources.config;
    this.#on = new Map(packages.map((one) => [one, new Set(defaultFeatures ? ['default'] : [])]));
    const offers = packages.flatMap((owner) =>
      Object.keys(featuresOf(owner)).map((name) => ({
        owner,
        name,
        full: `${owner.name}/${name}`,
      })),
    );
    for (const asked of features) {
      const fitting = offers.filter(({ name, full }) => asked === name || asked === full);
      for (const { owner, name } of fitting) this.#on.get(owner)!.add(name);
      if (fitting.length > 0 || packages.length === 0) continue;
      const hint = didYouMean(
        asked,
        offers.flatMap(({ name, full }) => [name, full]),
      );
      refuseIdleSetting(sources, 'features', () => `no package has the feature "${asked}".${hint}`);
    }
    const total = (): number => [...this.#on.values()].reduce((sum, { size }) => sum + size, 0);
    for (let before = -1; before !== total();) {
      before = total();
      for (const one of packages) this.#spread(one, packages);
    }
  }

  of(owner: Package): string[] {
    return Object.keys(featuresOf(owner))
      .filter((name) => this.#on.get(owner)!.has(name))
      .sort();
  }

  uses(owner: Package, { key, isOptional }: Dependency): boolean {
    return !isOptional || this.#on.get(owner)!.has(`dep:${key}`);
  }

  #spread(owner: Package, packages: readonly Package[]): void {
    const [on, table] = [this.#on.get(owner)!, featuresOf(owner)];
    for (const entry of on) {
      for (const next of ownIn(table, entry) ?? []) on.add(next);
      const [, key] = /^([^/?]+)\//.exec(entry) ?? [];
      if (owner.dependencies.some((one) => one.key === key && one.isOptional))
        on.add(`dep:${key}`).add(key!);
    }
    for (const dependency of owner.dependencies.filter((one) => this.uses(owner, one))) {
      const other = packages.find(({ folder }) => folder === dependency.folder);
      const passed = [...on].flatMap((entry) => {
        const [key, name] = entry.split(/\??\//);
        return key === dependency.key && name ? name : [];
      });
      for (const name of [...dependency.features, ...passed])
        if (other) this.#on.get(other)!.add(name);
    }
  }
}
