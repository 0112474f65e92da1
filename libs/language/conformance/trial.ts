import { join } from 'node:path';
import { parseJsonText, writeSafely } from '../../files/index.js';
import { closedObject, EDGES } from '../../model/index.js';
import { Scratch, thisCaller, withScratch } from '../../process/index.js';
import { checkDerivation } from '../checks/index.js';
import {
  completeConfig,
  CONFIG_FILE,
  DEFAULT_LIMITS,
  type Compiler,
  type Derivation,
  type KnownLanguage,
  type Sources,
} from '../index.js';
import { listSources, Registry, skipsOf } from '../registry/index.js';
import type { Case } from './cases.js';

/** Lays files out as a fixture in a scratch folder, and asks one compiler about them. */
export class Trial {
  constructor(
    readonly language: KnownLanguage,
    readonly compiler: Compiler,
  ) {}

  withSources<Result>(
    files: Case['files'],
    use: (sources: Sources) => Promise<Result>,
    { name = 'case', isPartial = false } = {},
  ): Promise<Result> {
    return withScratch(new Scratch(name), (scratch) => {
      const { root } = scratch;
      for (const [file, content] of Object.entries(files)) writeSafely(join(root, file), content);
      const schema = closedObject(new Registry([this.language]).settings);
      const text = files[CONFIG_FILE]?.toString() ?? '';
      const config = parseJsonText({ schema, whenEmpty: {} }, text, CONFIG_FILE);
      // A toolchain that comes from npm is found where the tests are run.
      const workspaceRoot = process.cwd();
      const fixture = { name, root, workspaceRoot, inherited: new Set<string>(), config };
      return use({
        ...fixture,
        config: completeConfig(this.language, fixture),
        limits: { ...DEFAULT_LIMITS, ...config.limits },
        sourceRoot: root,
        listing: listSources(root, skipsOf(this.language)).listing,
        isPartial,
        caller: thisCaller(),
      });
    });
  }

  async derive(sources: Sources): Promise<Derivation> {
    const given = await this.compiler.derive(sources, [EDGES.name]);
    const checked = checkDerivation(this.language, sources, given, 'derive()');
    return { ...given, ...checked };
  }
}
