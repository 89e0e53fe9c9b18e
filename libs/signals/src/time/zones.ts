export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** CST, IST and BST are left out: each names several zones. */
const HOURS_AHEAD: Partial<Record<string, number>> = {
  ...{ Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, EET: 2 },
  ...{ EEST: 3, JST: 9, EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6 },
  ...{ PST: -8, PDT: -7 },
};

/** How far ahead of UTC `+01:00` or `CET` is. */
export function writtenOffsetMs(zone: string): number | undefined {
  const hours = HOURS_AHEAD[zone] ?? HOURS_AHEAD[zone.toUpperCase()];
  if (hours !== undefined) return hours * HOUR_MS;
  const [, sign, hour, minute = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  if (!sign) return undefined;
  const size = Number(hour) * HOUR_MS + Number(minute) * MINUTE_MS;
  return sign === '-' ? -size : size;
}

/** Clocks change only on a quarter of an hour. */
const STEP_MS = 15 * MINUTE_MS;

/** A named zone, such as Europe/Berlin, or a fixed offset. */
export class Zone {
  private readonly known = new Map<number, number[]>();
  readonly offsetAt: (time: number) => number;

  constructor(name = 'UTC') {
    const fixed = /^(?:[+-]|UTC)/i.test(name)
      ? writtenOffsetMs(name)
      : undefined;
    this.offsetAt = fixed === undefined ? offsetsIn(name) : () => fixed;
  }

  /** The offsets at which its clocks show this: two in the hour that autumn repeats, else one. */
  offsetsFor(wall_clock: number): number[] {
    const step = Math.floor(wall_clock / STEP_MS);
    let offsets = this.known.get(step);
    if (!offsets) {
      const earlier = this.offsetAt(wall_clock - DAY_MS);
      const near = new Set([earlier, this.offsetAt(wall_clock + DAY_MS)]);
      offsets = [...near].filter((it) => this.offsetAt(wall_clock - it) === it);
      if (offsets.length === 0) offsets = [earlier];
      this.known.set(step, offsets);
    }
    return offsets;
  }
}

function offsetsIn(timeZone: string): (time: number) => number {
  const format = new Intl.DateTimeFormat('en', {
    timeZone,
    timeZoneName: 'longOffset',
  });
  return (time) => writtenOffsetMs(format.format(time)) ?? 0;
}
