import { expect, it } from '@jest/globals';
import { costOf } from './usage';

const prices = { input_per_million: 2, output_per_million: 10 };
const charge = { tokens: 1_100_000, estimated: false };
const outcome = {
  usage: {
    input_tokens: 1_000_000,
    output_tokens: 100_000,
    cached_tokens: 500_000,
  },
};

it.each([
  ['input and output at their own prices', { prices, charge, outcome }, 3],
  [
    'cached input at its price',
    { prices: { ...prices, cached_per_million: 1 }, charge, outcome },
    2.5,
  ],
  ['an unconfirmed charge as input', { prices, charge }, 2.2],
  ['an unserved request at nothing', { prices, charge: null }, 0],
])('prices %s', (_name, sent, cost) => {
  expect(costOf(sent)).toBe(cost);
});
