export default {
  roots: ['apps', 'libs', 'tools', 'tests'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['\\.system\\.test\\.ts$'],
  extensionsToTreatAsEsm: ['.ts', '.md'],
  moduleFileExtensions: ['ts', 'js', 'mjs', 'json', 'md', 'node'],
  moduleNameMapper: {
    '^@inquest/(.*)/test-bench$': '<rootDir>/libs/$1/src/test-bench.ts',
    '^@inquest/(.*)$': '<rootDir>/libs/$1/src/index.ts',
  },
  transform: {
    '\\.ts$': '@swc/jest',
    '\\.md$': '<rootDir>/tools/jest/markdown-transform.mjs',
  },
  globalSetup: '<rootDir>/tools/jest/global-setup.mjs',
  globalTeardown: '<rootDir>/tools/jest/global-teardown.mjs',
  testTimeout: 60_000,
  // Tests mostly wait for servers, so even two cores keep three busy.
  maxWorkers: 3,
};
