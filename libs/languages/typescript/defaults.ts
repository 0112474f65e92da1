/** With no config, the files are taken for what Node would run. */
export const DEFAULT_CONDITIONS = ['node'];

/** The oracle's defaults, as a config for a tool that needs one. */
export const DEFAULT_CONFIG = {
  compilerOptions: {
    allowJs: true,
    jsx: 'preserve',
    module: 'preserve',
    resolveJsonModule: true,
    customConditions: DEFAULT_CONDITIONS,
  },
};
