// The translation units of a fixture, and the options that each is read with.
import { definesOf, targetOf } from '../../language/bridge/index.js';
import { hasExtension, refuseIdleSetting, selectFiles } from '../../language/index.js';
import { compareText, folderAt, foldersOutward, groupBy, uniqueBy } from '../../model/index.js';
import { readCommands, type Command, type Option } from './commands.js';
import { C_FILES, CPP_FILES } from './places.js';
import { standardOf, type CSources } from './settings.js';

export interface Unit {
  file: string;
  isCpp: boolean;
  /** It is a header that no other unit includes. */
  isHeader: boolean;
  /** Such a header is meant for a file that is not read, and may need what that one declares. */
  isPart?: boolean;
  standard: string;
  options: Option[];
}

const UNIT_ENDINGS = [...C_FILES.units, ...CPP_FILES.units];

function includeFolders(sources: CSources): string[] {
  return (sources.config.includePaths ?? []).flatMap((path) => {
    const folder = folderAt('', path)!;
    if (sources.listing.files.some((file) => file.startsWith(folder))) return folder;
    refuseIdleSetting(sources, 'includePaths', () => `there is no file in "${path}".`);
    return [];
  });
}

export class Plan {
  readonly units: Unit[];
  readonly headers: string[];
  /** The sources that compile_commands.json leaves out. */
  readonly unbuilt: string[];
  readonly #sources: CSources;
  readonly #isCpp: boolean;
  readonly #commands: Command[];
  readonly #options: Option[];

  /** `isCpp` is for the fixture. One in C++ may have units in C. */
  constructor(sources: CSources, extensions: readonly string[], isCpp: boolean) {
    this.#sources = sources;
    this.#isCpp = isCpp;
    this.#options = [
      ...includeFolders(sources).map((folder): Option => ['-I', folder]),
      ...definesOf(sources.config).map((one): Option => [`-D${one}`]),
    ];
    const files = groupBy(selectFiles(sources, extensions), (one) =>
      hasExtension(one, UNIT_ENDINGS),
    );
    const own = new Set(files.get(true));
    const listed = readCommands(sources)?.filter(({ file }) => own.has(file));
    const commands = listed ?? [...own].map((file) => ({ file, options: [] }));
    const keyOf = (command: Command): string => JSON.stringify(command);
    this.#commands = uniqueBy<Command>(commands, keyOf).sort((left, right) =>
      compareText(keyOf(left), keyOf(right)),
    );
    this.units = this.#commands.map((one) => this.#toUnit(one));
    this.headers = files.get(false) ?? [];
    for (const { file } of commands) own.delete(file);
    this.unbuilt = [...own];
  }

  /** A file that has no command of its own gets the options of the nearest one. */
  unitOf(file: string): Unit {
    const own = this.units.find((one) => one.file === file);
    if (own) return own;
    const near = foldersOutward(file)
      .map((folder) => this.#commands.find((one) => one.file.startsWith(folder)))
      .find(Boolean);
    const isCpp = this.#isCpp && !hasExtension(file, C_FILES.units);
    return { ...this.#toUnit({ options: [], ...near, file, isCpp }), isHeader: true };
  }

  #toUnit({ file, isCpp: given, standard, options }: Command): Unit {
    const isCpp = given ?? !hasExtension(file, C_FILES.units);
    return {
      file,
      isCpp,
      isHeader: false,
      standard:
        standard?.includes('++') === isCpp ? standard : standardOf(this.#sources.config, isCpp),
      options: [...options, ...this.#options],
    };
  }
}

/** For a fixture that is at `root`, which ends in a slash. */
export function argumentsOf({ config }: CSources, unit: Unit, root: string): string[] {
  const language = `${unit.isCpp ? 'c++' : 'c'}${unit.isHeader ? '-header' : ''}`;
  return [
    ...[`--target=${targetOf(config)}`, '-x', language, `-std=${unit.standard}`],
    ...unit.options.flatMap(([option, path]) =>
      path === undefined ? option : [option, root + path],
    ),
  ];
}
