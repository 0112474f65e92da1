import type { Derivation } from '../../../language/index.js';
import type { FileImports } from '../imports.js';
import type { Module, Modules } from '../modules.js';
import type { Projects } from '../projects.js';
import type { Resolver } from '../resolver.js';
import type { TypeScriptSources } from '../settings.js';
import type { Tree } from '../tree.js';

/** What deriving the edges has learnt. References start from it. */
export interface Fixture extends Pick<Derivation, 'files' | 'blindSpots'> {
  sources: TypeScriptSources;
  tree: Tree;
  projects: Projects;
  resolver: Resolver;
  modules: Modules;
  /** The nodes that are sources, less those with a syntax error. */
  parsed: readonly Module[];
  scans: ReadonlyMap<string, FileImports>;
}
