import { unescape } from 'node:querystring';
import { folderOf, normalizePath } from '../../model/index.js';

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** The path from the fixture that a relative specifier names. */
export const pathNamed = (specifier: string, file: string): string =>
  normalizePath(folderOf(file) + specifier);

/** An ES module's specifier is a URL, and a bundler may put its loaders before one. */
export const plainName = (specifier: string): string =>
  unescape(specifier.replace(/^.*!(?=\.{1,2}\/)/, '').replace(/(?!^)[?#].*/s, ''));
