import { expect, it } from '@jest/globals';
import { ORIGIN_WORDING } from './origin-wording';

const HIT = 'src/pay.py:3: retry()';
const CAVEAT = 'Stopped early, after 100 matches.';

it.each([
  [[HIT], 'searched for `retry` in `src`'],
  [[CAVEAT, HIT], 'partly searched for `retry` in `src`'],
  [['No matches.'], '0 matches for `retry` in `src`'],
  [[CAVEAT, 'No matches.'], undefined],
])('says a search that gave %j as %s', (lines, short) => {
  const search = { query: 'retry', path: 'src' };
  const quote = ['Searched src for the text retry', ...lines].join('\n');
  expect(ORIGIN_WORDING.search.inShort({ search, quote })).toBe(short);
});
