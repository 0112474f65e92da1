export const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];

/** Also `style.d.css.ts`, which declares a file of another kind. */
export const isDeclarationFile = (file: string): boolean =>
  /\.d\.([cm]ts|([^/]*\.)?ts)$/.test(file);

export const isJavaScript = (file: string): boolean => /\.([cm]?js|jsx)$/.test(file);

/** The scripts that a declaration file can stand in front of. */
export function scriptsBehind(file: string): string[] {
  const [, stem, format] = /^(.*)\.d\.([cm]?)ts$/.exec(file) ?? [];
  return stem === undefined ? [] : [`${stem}.${format}js`, ...(format ? [] : [`${stem}.jsx`])];
}
