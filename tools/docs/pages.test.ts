import { CHECKOUT } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAGES } from './pages';

const read = (path) => readFileSync(join(CHECKOUT, path), 'utf8');
const variablesIn = (paths) =>
  new Set(
    paths.flatMap((path) => read(path).match(/\bINQUEST_[A-Z_]+/g) ?? []),
  );

it.each(Object.keys(PAGES))('%s is what `npm run docs` writes', (path) => {
  expect(read(path)).toBe(PAGES[path]());
});

it('documents exactly the variables that the product reads', () => {
  const sources = ['apps', 'libs']
    .flatMap((folder) =>
      readdirSync(join(CHECKOUT, folder), { recursive: true }).map(
        (name) => `${folder}/${name}`,
      ),
    )
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .filter((path) => !path.startsWith('libs/testing/'));
  const used = variablesIn(sources);
  // Only the local stack sets it, for its own executor.
  used.delete('INQUEST_PROFILES_DIR');
  expect(
    variablesIn(['docs/reference/settings.md', 'docs/guides/models.md']),
  ).toEqual(used);
});
