import { describe, expect, it } from '@jest/globals';
import { SECOND_UNITS } from '@inquest/contracts';
import { wholeNumber } from './quantity';

const tokens = wholeNumber({ min: 0, max: 2_000_000 });
const seconds = wholeNumber({ min: 1, max: 7200 }, SECOND_UNITS);

describe('a limit as typed', () => {
  it.each([
    '120000',
    '120,000',
    '120_000',
    '120 000',
    '120k',
    ' 120 K',
    '0.12M',
  ])('reads %j as 120000', (text) => expect(tokens(text)).toBe(120_000));

  it('is exact where floating point is not', () => {
    expect([tokens('1.1k'), tokens('1.005k'), tokens('0')]).toEqual([
      1100, 1005, 0,
    ]);
  });

  it('reads m as minutes in a time', () => {
    expect(['90', '90s', '10m', '1.5h'].map(seconds)).toEqual([
      90, 90, 600, 5400,
    ]);
  });

  it.each([
    '',
    'lots',
    '-1',
    '3m',
    '120.000',
    '1,5k',
    '12,00',
    '1.0005k',
    '0x10',
    '1e3',
  ])('refuses %j, and names the range', (text) =>
    expect(() => tokens(text)).toThrow('from 0 to 2,000,000'),
  );
});
