import { unescape } from 'node:querystring';
import { folderOf, normalizePath } from '../../model/index.js';

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** The path from the fixture that a relative specifier names. */
export const pathNamed = (specifier: string, file: string): string =>
  normalizePath(folderOf(file) + specifier);

/** A bundler may put its loaders before a name, as in `raw-loader!./a.txt`. */
export const withoutLoaders = (specifier: string): string =>
  /^(\.|\/)/.test(specifier) ? specifier : specifier.replace(/^.*!/s, '');

/** An ES module's specifier is a URL. */
export const plainName = (specifier: string): string =>
  unescape(withoutLoaders(specifier).replace(/(?!^)[?#].*/s, ''));
