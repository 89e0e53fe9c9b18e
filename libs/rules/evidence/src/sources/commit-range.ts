import type { Zone } from '@inquest/signals';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

const UNITS_MS = {
  second: 1000,
  minute: MINUTE_MS,
  hour: 60 * MINUTE_MS,
  day: DAY_MS,
  week: 7 * DAY_MS,
  month: 30 * DAY_MS,
  year: 365 * DAY_MS,
};

const AGO = /^(\d{1,3}|an?\b|last\b)[ .]*([a-z]+?)s?(?:[ .]+ago)?$/;
const DATE =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[t ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? ?(z|utc|[+-]\d\d:?\d\d)?)?$/;

/** The two ends of `A..B`, or the one of anything else. An end that is left out is empty. */
export const endsOf = (range: string): string[] =>
  range.split(/\.{2,3}/).map((end) => end.trim());

/** The first and last moment of a date, or of a time such as `2 days ago`. `zone` is for one that names none. */
export function periodOf(
  written: string,
  now: number,
  zone: Zone,
): { first: number; last: number } | undefined {
  const text = written.toLowerCase().replace(/\s+/g, ' ');
  const moment = (wall_clock: number) =>
    wall_clock - (zone.offsetsFor(wall_clock)[0] ?? 0);
  const day = (start: number) => ({
    first: moment(start),
    last: moment(start + DAY_MS) - 1,
  });
  const midnight = Math.floor((now + zone.offsetAt(now)) / DAY_MS) * DAY_MS;
  if (text === 'today') return day(midnight);
  if (text === 'yesterday') return day(midnight - DAY_MS);

  const [, count, unit = ''] = AGO.exec(text) ?? [];
  const [, length] =
    Object.entries(UNITS_MS).find(([name]) => name.startsWith(unit)) ?? [];
  if (count && length) {
    const time = Math.max(
      0,
      now - Number(/\d/.test(count) ? count : 1) * length,
    );
    return { first: time, last: time };
  }

  const [, year, month, date, clock, seconds = ':00', named] =
    DATE.exec(text) ?? [];
  const iso = `${year}-${month}-${date}`;
  // The parser would take 30 February for a day in March.
  if (!new Date(iso).toJSON()?.startsWith(iso)) return undefined;
  if (!clock) return day(Date.parse(iso));
  const offset =
    named && /\d/.test(named) ? `${named.slice(0, 3)}:${named.slice(-2)}` : 'Z';
  const parsed = Date.parse(`${iso}T${clock}${seconds}${offset}`);
  if (Number.isNaN(parsed)) return undefined;
  const time = named ? parsed : moment(parsed);
  return { first: time, last: time };
}
