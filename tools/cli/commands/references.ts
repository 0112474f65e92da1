import { isatty } from 'node:tty';
import { pathToFileURL } from 'node:url';
import { PACKAGE_NAME, packageVersion } from '../../../libs/files/index.js';
import {
  explainName,
  InputError,
  REFERENCE_FORMATS,
  type Position,
} from '../../../libs/model/index.js';
import type { Lookup, Subject } from '../../../libs/oracle/index.js';
import { query, type QueryOptions } from '../query.js';
import { conclude, printPieces } from '../terminal.js';

interface Options extends QueryOptions {
  format: keyof typeof REFERENCE_FORMATS;
  at?: Position;
}

function explain({ references, fileNamed }: Lookup, at: Position, options: Options): void {
  const file = fileNamed(at.file);
  const names = references!.files.find((one) => one.file === file);
  const why = references!.diagnostics.find((one) => one.file === file)?.message ?? '';
  if (!names) throw new InputError(`The names of ${file} are not read. ${why}`.trim());
  const { data, lines } = explainName(names, { ...at, file });
  conclude(options, data, lines);
}

export function references(dir: string, options: Options): Promise<void> {
  const { format, json, at } = options;
  if (format !== 'json' && (json || at))
    throw new InputError(`--format ${format} does not go with ${at ? '--at' : '--json'}.`);
  if (format === 'scip' && isatty(1))
    throw new InputError('A SCIP index is not text. Send it to a file: > index.scip');
  const answer = async (lookup: Lookup, { sourceRoot }: Subject): Promise<void> => {
    if (at) return explain(lookup, at, options);
    const tool = { name: PACKAGE_NAME, version: packageVersion() };
    const origin = { tool, projectRoot: pathToFileURL(sourceRoot).href };
    await printPieces(await REFERENCE_FORMATS[format](lookup.references!, origin));
  };
  return query(dir, options, answer, { references: true });
}
