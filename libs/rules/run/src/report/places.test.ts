import { expect, it } from '@jest/globals';
import { withShortPlaces } from './places';

const claims = [
  {
    citations: [
      'src/pay.py',
      'src/web/app.py',
      'src/cli/app.py',
      'app.py',
      '@included/a.log',
    ].map((path) => ({ path })),
  },
];

it.each([
  ['`src/pay.py:1` and `src/pay.py:5-6`', '`src/pay.py:1` and `pay.py:5-6`'],
  [
    '`src/web/app.py:1` and `src/web/app.py:2`',
    '`src/web/app.py:1` and `web/app.py:2`',
  ],
  [
    '(`src/pay.py:1`, `src/pay.py:5-6`, `app.py:2`)',
    '(`src/pay.py:1, 5-6`, `app.py:2`)',
  ],
  [
    '| Pay | (`src/pay.py:1`, `app.py:2`) |',
    '| Pay | `src/pay.py:1`, `app.py:2` |',
  ],
  ['(searched in `src`, searched in `src`)', '(searched in `src`)'],
])('shortens %s', (row, short) => {
  expect(withShortPlaces([row], claims)).toEqual([short]);
});

it.each([
  '`@included/a.log:1` and `@included/a.log:2`',
  '`db/host:5432`, `db/host:5433`',
  '(searched, searched in `src`)',
  '```\n`src/pay.py:1`, `src/pay.py:2`\n```',
])('leaves %j as it is', (block) => {
  expect(withShortPlaces([block], claims)).toEqual([block]);
});
