import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { definesOf, HelpedCompiler, targetOf } from '../../language/bridge/index.js';
import {
  measureSource,
  readSource,
  type Derivation,
  type Explanation,
  type Outline,
  type ToolValues,
} from '../../language/index.js';
import { remember, type FactName } from '../../model/index.js';
import { Scratch, withScratch } from '../../process/index.js';
import { toDerivation } from './derive.js';
import { outlineOf } from './outline.js';
import { COMMANDS_FILE } from './places.js';
import { Tables, type Row } from './rows.js';
import type { CSettings, CSources } from './settings.js';
import { findSystem, type System } from './system.js';
import { CLANG, HELPER } from './toolchain.js';
import { argumentsOf, Plan, type Unit } from './units.js';
import { overlayOf, ROOT, systemArguments } from './view.js';
import { includedNames, visibleFiles } from './visible.js';

// A guess at a misspelt name would be a wrong answer.
const ALWAYS = ['-nostdinc', '-w', '-ferror-limit=0', '-fno-spell-checking', '-fno-modules'];

const COMMANDS_FOLDER = '.compile-commands';

/** Those that none of the others includes, since a header may work only from inside another. */
function outermost(sources: CSources, headers: readonly string[]): readonly string[] {
  const included = new Set(
    headers.flatMap((file) =>
      includedNames(sources, file).filter((name) => name !== posix.basename(file)),
    ),
  );
  const outer = headers.filter((file) => !included.has(posix.basename(file)));
  return outer.length > 0 ? outer : headers;
}

export class ClangCompiler extends HelpedCompiler<CSettings> {
  readonly #extensions: readonly string[];
  readonly #isCpp: boolean;
  readonly #systems = new Map<string, Promise<System>>();

  constructor(extensions: readonly string[], isCpp: boolean) {
    super(CLANG, HELPER);
    this.#extensions = extensions;
    this.#isCpp = isCpp;
  }

  override async identify(sources: CSources): Promise<string> {
    return `${await super.identify(sources)} (${(await this.#system(sources)).name})`;
  }

  override async explain(sources: CSources): Promise<Explanation> {
    return { ...(await super.explain(sources)), version: await this.identify(sources) };
  }

  async derive(sources: CSources, kinds: readonly FactName[]): Promise<Derivation> {
    const plan = this.#plan(sources);
    for (const file of [...plan.units.map((one) => one.file), ...plan.headers])
      measureSource(sources, file);
    const visible = visibleFiles(sources, this.#extensions);
    let included: Set<string> | undefined;
    const tables = await this.#read(sources, visible, 'derive', ({ files, units }) => {
      if (units.length === 0 && plan.units.length > 0) return plan.units;
      const tried = new Set(units.map(({ unit }) => unit.file));
      const left = plan.headers.filter((file) => !files.has(file) && !tried.has(file));
      return outermost(sources, left).map((file) => {
        included ??= new Set(visible.flatMap((one) => includedNames(sources, one)));
        return { ...plan.unitOf(file), isPart: included.has(posix.basename(file)) };
      });
    });
    return toDerivation(sources, {
      tables,
      visible,
      unbuilt: plan.unbuilt,
      compiler: (await this.toolchain(sources)).name,
      wantsNames: kinds.includes('references'),
    });
  }

  async outline(sources: CSources, file: string): Promise<Outline> {
    const visible = visibleFiles(sources, this.#extensions);
    const tables = await this.#read(sources, visible, 'outline', ({ units }) =>
      units.length === 0 ? [this.#plan(sources).unitOf(file)] : [],
    );
    return outlineOf(tables.files.get(file)!, tables.shape);
  }

  async toolValues(sources: CSources, names: ReadonlySet<string>): Promise<ToolValues> {
    const { config } = sources;
    const values = {
      clang: names.has('clang') ? [(await this.toolchain(sources)).program.file] : [],
      includePaths: config.includePaths ?? [],
      defines: definesOf(config),
      target: [targetOf(config)],
      compileCommands: [COMMANDS_FOLDER],
    };
    if (!names.has('compileCommands')) return { values };
    const plan = this.#plan(sources);
    const units = [...plan.units, ...plan.headers.map((file) => plan.unitOf(file))];
    const { program } = await this.toolchain(sources);
    const write = (root: string): string =>
      JSON.stringify(
        units.map((unit) => {
          const file = join(root, unit.file);
          const options = argumentsOf(sources, unit, `${root}/`);
          return { directory: root, file, arguments: [program.file, ...options, '-c', file] };
        }),
      );
    return { values, files: { [`${COMMANDS_FOLDER}/${COMMANDS_FILE}`]: write } };
  }

  #plan(sources: CSources): Plan {
    return new Plan(sources, this.#extensions, this.#isCpp);
  }

  async #system(sources: CSources): Promise<System> {
    const toolchain = await this.toolchain(sources);
    const platform = { target: targetOf(sources.config), isCpp: this.#isCpp };
    return remember(this.#systems, JSON.stringify([toolchain.program, platform]), () =>
      findSystem(toolchain, platform, sources.limits.timeoutSeconds),
    );
  }

  /** Reads units until `next` gives no more. */
  async #read(
    sources: CSources,
    visible: readonly string[],
    action: 'derive' | 'outline',
    next: (tables: Tables) => readonly Unit[],
  ): Promise<Tables> {
    const system = await this.#system(sources);
    const tables = new Tables((file) => readSource(sources, file));
    return withScratch(new Scratch(), async ({ top }) => {
      const overlay = join(top, 'overlay.json');
      writeFileSync(overlay, overlayOf(sources, visible, system));
      const wordsOf = (unit: Unit): string[] => [
        ...[unit.standard, ROOT + unit.file, ...ALWAYS, '-ivfsoverlay', overlay],
        ...argumentsOf(sources, unit, ROOT),
        ...systemArguments(system, unit.isCpp),
      ];
      for (let units = next(tables); units.length > 0; units = next(tables)) {
        const parts = units.map((unit) => wordsOf(unit).map(encodeURIComponent).join(' '));
        const request = [action, ...parts].join(' ; ');
        const said = await this.ask<{ rows: Row[] }>(sources, request, 'while reading a source');
        tables.add(
          said.flatMap(({ rows }) => rows),
          units,
        );
      }
      return tables;
    });
  }
}
