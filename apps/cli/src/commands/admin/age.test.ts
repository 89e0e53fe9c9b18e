import { expect, it } from '@jest/globals';
import { ageInSeconds } from './age';

it.each([
  ['30d', 2_592_000],
  [' 30 Days ', 2_592_000],
  ['1.5h', 5400],
  ['1 week', 604_800],
  ['90min', 5400],
  ['0s', 0],
])('reads %j', (text, seconds) => expect(ageInSeconds(text)).toBe(seconds));

it.each(['30', '6m', '1y', '', '2026-01-01', '-1d', '1,5d'])(
  'refuses %j',
  (text) => expect(() => ageInSeconds(text)).toThrow(),
);
