import type { TimeParts } from './written-time';

/** NaN for a day that does not exist. */
export function dayStart(
  written: string | number,
  month: number,
  day: number,
): number {
  const year = Number(written) + (Number(written) < 100 ? 2000 : 0);
  const start = Date.UTC(year, month - 1, day);
  const exists =
    month >= 1 &&
    month <= 12 &&
    day >= 1 &&
    (day <= 28 || start < Date.UTC(year, month, 1));
  return exists ? start : NaN;
}

export function secondsOfDay(parts: TimeParts): number {
  const { half, minute = 0, second = 0 } = parts;
  let hour = Number(parts.hour ?? 0);
  if (half) hour = (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  if (hour > 24 || Number(minute) > 59 || Number(second) > 60) return NaN;
  return (hour * 60 + Number(minute)) * 60 + Number(second);
}
