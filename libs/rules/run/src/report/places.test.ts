import { expect, it } from '@jest/globals';
import { withShortPlaces } from './places';

const few = [
  {
    citations: [
      'src/pay.py',
      'src/web/app.py',
      'app.py',
      '@included/a.log',
    ].map((path) => ({ path })),
  },
];

const claims = Array(6).fill(few).flat();

it('keeps a short path whole in an answer with few citations', () => {
  const row = '`src/pay.py:1` and `src/pay.py:5-6`';
  expect(withShortPlaces([row], few)).toEqual([row]);
});

it('spells a long path out only once', () => {
  const path = 'shop/src/main/java/com/acme/payment/Client.java';
  expect(
    withShortPlaces(
      [`\`${path}:1\``, `\`${path}:2\``],
      [{ citations: [{ path }] }],
    ),
  ).toEqual([`\`${path}:1\``, '`Client.java:2`']);
});

it('names a long folder that all the files share once', () => {
  const paths = [
    'src/main/java/com/acme/A.java',
    'src/main/java/com/acme/pay/B.java',
    '@included/a.log',
  ];
  const row = paths.map((path) => `\`${path}:1\``).join(' ');
  expect(
    withShortPlaces([row], [{ citations: paths.map((path) => ({ path })) }]),
  ).toEqual([
    '`A.java:1` `pay/B.java:1` `@included/a.log:1`',
    'Paths are under `src/main/java/com/acme/`.',
  ]);
});

it.each([
  ['`src/pay.py:1` and `src/pay.py:5-6`', '`src/pay.py:1` and `pay.py:5-6`'],
  [
    '(`src/pay.py:1`, `src/pay.py:5-6`, `app.py:2`)',
    '(`src/pay.py:1, 5-6`, `app.py:2`)',
  ],
  [
    '| Pay | (`src/pay.py:1`, `app.py:2`) |',
    '| Pay | `src/pay.py:1`, `app.py:2` |',
  ],
])('shortens %s', (row, short) => {
  expect(withShortPlaces([row], claims)).toEqual([short]);
});

it.each([
  '`@included/a.log:1` and `@included/a.log:2`',
  '`src/web/app.py:1` and `src/web/app.py:2`',
  '`db/host:5432`, `db/host:5433`',
  '| Types | (`int`, `str`) |',
  '```\n`src/pay.py:1`, `src/pay.py:2`\n```',
])('leaves %j as it is', (block) => {
  expect(withShortPlaces([block], claims)).toEqual([block]);
});
