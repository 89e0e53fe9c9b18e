import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import semver from 'semver';

const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const namesWhere = (holds) =>
  Object.keys(packages).filter((name) => holds(packages[name]));

// The `overrides` in package.json are there for this.
test('every locked package accepts the oldest Node that inquest does', () => {
  const oldest = semver.minVersion(packages[''].engines.node);
  expect(
    namesWhere(
      ({ engines }) => !semver.satisfies(oldest, engines?.node ?? '*'),
    ),
  ).toEqual([]);
});

test('the lock file names no registry', () => {
  expect(namesWhere(({ resolved }) => resolved)).toEqual([]);
});
