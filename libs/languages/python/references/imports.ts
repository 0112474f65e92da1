// Which module an import names, and which modules load which.
import { folderOf, remember } from '../../../model/index.js';
import { Adviser } from '../edges/advice.js';
import { isPackageFile } from '../edges/layout.js';
import type { Program } from '../edges/link.js';
import { importedName, type View } from '../edges/modules.js';
import { TargetFinder } from '../edges/targets.js';
import type { ModuleName } from '../helper/answers.js';
import { only, outside, unknown, type Meaning } from './meaning.js';
import type { Module, Unit } from './unit.js';

interface Load {
  file: string;
  /** Of the import, if it runs while its own module loads. */
  line?: number;
}

const isAround = (file: string, inner: string): boolean =>
  file === inner || (isPackageFile(file) && inner.startsWith(folderOf(file)));

export class Imports {
  readonly #program: Program;
  readonly #units: ReadonlyMap<string, Unit>;
  readonly #adviser: Adviser;
  readonly #others = new Map<string, Module>();
  readonly #loads: ReadonlyMap<string, Load[]>;
  readonly #imported: ReadonlySet<string>;
  readonly #lines = new Map<Unit, Map<string, number>>();

  constructor(program: Program, units: ReadonlyMap<string, Unit>) {
    this.#program = program;
    this.#units = units;
    this.#adviser = new Adviser(program.layout, program.modules);
    const finder = new TargetFinder(program.modules, program.scans);
    this.#loads = new Map(
      [...program.scans.keys()].map((file) => [file, this.#loadsOf(file, finder)]),
    );
    this.#imported = new Set([...this.#loads.values()].flat().map(({ file }) => file));
  }

  /** `names` are those that are taken from it. They help to tell a local module from a package. */
  find({ file, view }: Unit, written: ModuleName, names: string[] = []): Meaning {
    const name = view.absolute(written);
    if (name === undefined) return unknown('unresolved');
    // Which file that is depends on how the program was started.
    if (name === '__main__') return unknown('dynamic');
    const isRelative = written.level > 0;
    const module = this.#locate(view, name);
    if (module?.file && !isRelative && this.#adviser.shadowed(file, name, module.file))
      return unknown('conditional');
    if (module) return only(module);
    if (this.#adviser.unread(name, undefined, names)) return unknown('excluded');
    const looksLocal = this.#adviser.unresolved(file, view, name, { isRelative, names });
    return looksLocal ? unknown('unresolved') : outside(name);
  }

  submodule({ name, view }: Module, key: string): Module | undefined {
    return name && view.submodules(name)?.has(key)
      ? this.#locate(view, `${name}.${key}`)
      : undefined;
  }

  /** Whether any file imports it. A namespace package is taken to be. */
  isImported({ file }: Module): boolean {
    return file === null || this.#imported.has(file);
  }

  /**
   * The first line of a module that loads `file`. A package always starts to run before its own
   * modules do, so their imports count too. Any other module may be half run by then.
   */
  lineThatLoads(unit: Unit, file: string | null): number | undefined {
    const lines = remember(this.#lines, unit, () => {
      const found = new Map<string, number>();
      const home = isPackageFile(unit.file) ? folderOf(unit.file) : '\0';
      const early = (from: string): Load[] => this.#loads.get(from)!.filter(({ line }) => line);
      for (const { file: first, line } of early(unit.file)) {
        const reached = [first];
        for (const one of reached) {
          // Its own packages are running already.
          if (found.has(one) || isAround(one, unit.file)) continue;
          found.set(one, line!);
          if (one.startsWith(home) && this.#loads.has(one))
            reached.push(...early(one).map((load) => load.file));
        }
      }
      return found;
    });
    return file === null ? undefined : lines.get(file);
  }

  #locate(view: View, name: string): Module | undefined {
    const file = view.locate(name);
    if (file === undefined) return undefined;
    return (
      (file === null ? undefined : this.#units.get(file)?.module) ??
      remember(this.#others, file ?? name, () => ({ is: 'module', name, view, file }))
    );
  }

  #loadsOf(source: string, finder: TargetFinder): Load[] {
    const view = this.#program.modules.viewFrom(source);
    return this.#program.scans.get(source)!.imports.flatMap((imported) => {
      const module = importedName(imported, view);
      if (module === undefined) return [];
      const { names, provenance } = imported;
      const parts = module.split('.');
      const line = provenance === 'module-import' ? imported.line : undefined;
      return [
        ...parts.map((_, index) => parts.slice(0, index + 1).join('.')),
        ...(names ? finder.modulesNamed(source, view, module, names) : []),
      ].flatMap((name) => {
        const file = view.locate(name);
        return file ? [{ file, line }] : [];
      });
    });
  }
}
