import { Zone } from '@inquest/signals';
import { expect, it } from '@jest/globals';
import { periodOf } from './commit-range';

const NOW = Date.parse('2024-05-31T12:00Z');
const UTC = new Zone();

it.each([
  ['2 days ago', '2024-05-29T12:00Z'],
  ['2.Days.Ago', '2024-05-29T12:00Z'],
  ['an hour ago', '2024-05-31T11:00Z'],
  ['last week', '2024-05-24T12:00Z'],
  ['90 mins ago', '2024-05-31T10:30Z'],
  ['3h', '2024-05-31T09:00Z'],
  ['yesterday', '2024-05-30T00:00Z'],
  ['2024-02-29', '2024-02-29T00:00Z'],
  ['2024-05-30 14:00', '2024-05-30T14:00Z'],
  ['2024-05-30T14:00:05.250+02:00', '2024-05-30T12:00:05Z'],
])('reads %s', (written, time) =>
  expect(periodOf(written, NOW, UTC).first).toBe(Date.parse(time)),
);

it.each([
  ['2024-05-30 14:00', 'Europe/Berlin', '2024-05-30T12:00Z'],
  ['2024-01-30', 'Europe/Berlin', '2024-01-29T23:00Z'],
  ['2024-05-30 14:00Z', 'Europe/Berlin', '2024-05-30T14:00Z'],
  ['2024-05-30 14:00 -0100', 'Europe/Berlin', '2024-05-30T15:00Z'],
  ['today', '+13:00', '2024-05-31T11:00Z'],
  ['3h', '+13:00', '2024-05-31T09:00Z'],
])('reads %s in %s', (written, zone, time) =>
  expect(periodOf(written, NOW, new Zone(zone)).first).toBe(Date.parse(time)),
);

it('ends a day on which the clocks change at its own midnight', () =>
  expect(periodOf('2024-03-31', NOW, new Zone('Europe/Berlin'))).toEqual({
    first: Date.parse('2024-03-30T23:00Z'),
    last: Date.parse('2024-03-31T22:00Z') - 1,
  }));

it('ends a day at its last moment', () =>
  expect(periodOf('2024-05-30', NOW, UTC).last + 1).toBe(
    Date.parse('2024-05-31'),
  ));

it.each([
  'v2',
  '2',
  '2 dais ago',
  '2023-02-29',
  '2024-13-01',
  '2024-05-30 25:00',
  '05/06/2024',
  '1234d',
  'a-day',
])('finds no time in %s', (written) =>
  expect(periodOf(written, NOW, UTC)).toBeUndefined(),
);
