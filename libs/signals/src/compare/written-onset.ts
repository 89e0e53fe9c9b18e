import type { TimeSettings } from '@inquest/contracts';
import { Notes } from '../notes';
import { TimeReader } from '../time/time-reader';
import {
  clockIn,
  timeInLine,
  timeInValue,
  type WrittenTime,
} from '../time/written-time';
import { DAY_MS } from '../time/zones';

export interface TimeRange {
  first: number;
  last: number;
}

/** The first time that a text names, such as "14:00" or "2026-01-05T14:00Z". */
export function timeIn(text: string): WrittenTime | undefined {
  const clock = clockIn(text);
  const around = text.slice(Math.max(0, (clock?.start ?? 0) - 32));
  return timeInValue(text.trim()) ?? timeInLine(around) ?? clock;
}

/** A time of day is taken on the last day on which the files cover it. */
export function readOnset(
  text: string,
  range: TimeRange,
  settings: TimeSettings,
): number | undefined {
  const written = timeIn(text);
  const reader = new TimeReader(
    { ...settings, near: range.last },
    () => [],
    new Notes(''),
  );
  if (!written?.parts.hour || (written.parts.day ?? written.parts.first))
    return reader.read(written, 0);
  const times = [1, 0, -1, -2].flatMap((days) => {
    const [year, month, day] = new Date(range.last + days * DAY_MS)
      .toISOString()
      .split(/[-T]/);
    return (
      reader.read(
        { ...written, parts: { ...written.parts, year, month, day } },
        0,
      ) ?? []
    );
  });
  return times.find((time) => time <= range.last);
}
