const shared = {
  testEnvironment: 'node',
  roots: ['libs', 'tools', 'tests'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  globalSetup: './tests/support/set-up.js',
  globalTeardown: './tests/support/tear-down.js',
  testMatch: ['**/*.spec.ts'],
};

export default {
  testTimeout: 300_000,
  maxWorkers: '100%',
  projects: [
    { ...shared, displayName: 'main', testPathIgnorePatterns: ['<rootDir>/tests/system/'] },
    { ...shared, displayName: 'system', roots: ['tests/system'] },
  ],
};
