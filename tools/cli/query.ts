import {
  checkLanguageName,
  isManual,
  locateFolder,
  MANUAL_NOTE,
  openLookup,
  openSubject,
  type Lookup,
  type Subject,
  type Wanted,
} from '../../libs/oracle/index.js';
import { thisCaller } from '../../libs/process/index.js';
import { useOracle } from './each-fixture.js';
import type { CommonOptions } from './options.js';
import { printWarning, printWarnings } from './terminal.js';

export interface QueryOptions extends CommonOptions {
  lang?: string;
}

/** Derives the facts of any folder, fixture or not, and prints the warnings before the answer. */
export async function query(
  dir: string,
  options: QueryOptions,
  answer: (lookup: Lookup, subject: Subject) => Promise<void> | void,
  wanted?: Wanted,
): Promise<void> {
  const location = locateFolder(dir);
  await checkLanguageName(location.workspaceRoot, options.lang, '--lang');
  const subject = await openSubject(location, thisCaller(), { language: options.lang });
  const lookup = await useOracle(options, (oracle) => openLookup(oracle, subject, wanted));
  printWarnings(lookup.warnings, options);
  if (isManual(subject)) printWarning(MANUAL_NOTE);
  await answer(lookup, subject);
}
