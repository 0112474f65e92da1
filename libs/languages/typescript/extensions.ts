import { hasExtension, type Sources } from '../../language/index.js';

export const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];

export const COMPONENTS = ['.vue', '.svelte', '.astro'];

/** These can import scripts, and no compiler here reads them. */
export const UNREAD = ['.mdx', '.marko', '.riot', '.gjs', '.gts', '.coffee'];

/** Also `style.d.css.ts`, which declares a file of another kind. */
export const isDeclarationFile = (file: string): boolean =>
  /\.d\.([cm]ts|([^/]*\.)?ts)$/.test(file);

export const isJavaScript = (file: string): boolean => /\.([cm]?js|jsx)$/.test(file);

export const isComponent = (file: string): boolean => hasExtension(file, COMPONENTS);

/** It is no source, and no JSON, but a bundler can import it. */
export const isAsset = (file: string): boolean =>
  !hasExtension(file, [...EXTENSIONS, ...COMPONENTS, ...UNREAD, '.json']);

export const endingsRead = ({ config }: Pick<Sources, 'config'>): string[] =>
  config.embeddedSources ? [...EXTENSIONS, ...COMPONENTS] : EXTENSIONS;
