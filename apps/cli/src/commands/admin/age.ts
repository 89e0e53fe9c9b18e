import { InvalidArgumentError } from 'commander';
import { wholeNumber } from '../../input/quantity';

const DAY = 86_400;

/** Without `m`: whoever means months must not get minutes. */
const UNITS = new Map(
  Object.entries({ s: 1, min: 60, h: 3600, d: DAY, w: 7 * DAY }).concat(
    Object.entries({
      second: 1,
      minute: 60,
      hour: 3600,
      day: DAY,
      week: 7 * DAY,
    }).flatMap(([name, seconds]): [string, number][] => [
      [name, seconds],
      [`${name}s`, seconds],
    ]),
  ),
);

const seconds = wholeNumber({ min: 0, max: 36_500 * DAY }, UNITS);

/** Reads `30d` or `12 hours`. A bare number is refused, because what is pruned is gone. */
export function ageInSeconds(text: string): number {
  const unit = /[a-z]+$/.exec(text.trim().toLowerCase())?.[0];
  if (unit && UNITS.has(unit)) return seconds(text);
  throw new InvalidArgumentError(
    'Give a number and a unit (s, min, h, d or w), such as 30d.',
  );
}
