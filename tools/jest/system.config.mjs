import config from '../../jest.config.mjs';

/** The slow tests of the product as a whole, which `npm test` leaves out. */
export default {
  ...config,
  rootDir: '../..',
  testMatch: ['**/*.system.test.ts'],
  testPathIgnorePatterns: [],
  testTimeout: 600_000,
};
