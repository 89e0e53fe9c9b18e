import { expect, it } from '@jest/globals';
import { mayFetch } from './may-fetch';

it.each([
  ['a folder', {}, {}, false],
  ['a range of commits', { since: 'v2' }, {}, true],
  ['a remote repository', {}, { git_url: 'https://example.com/shop' }, true],
  ['a named live source', { live: 'metrics' }, {}, true],
  ['a saved live source', {}, { live: 'metrics' }, true],
  ['a saved one that is turned off', { live: 'none' }, { live: 'logs' }, false],
])('judges the start of a run on %s', (_, body, usual, expected) => {
  expect(mayFetch({ problem: 'Why?', ...body }, usual)).toBe(expected);
});
