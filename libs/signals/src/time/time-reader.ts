import type { TimeSettings } from '@inquest/contracts';
import type { Notes } from '../notes';
import type { Lines } from '../rows';
import { dayStart, secondsOfDay } from './calendar';
import { NumericDates } from './numeric-dates';
import { monthNumber, type TimeParts, type WrittenTime } from './written-time';
import { DAY_MS, SECOND_MS, writtenOffsetMs, Zone } from './zones';

/** A date with no year may be this far past the day that its year is taken from. */
const YEARLESS_LEAD_MS = 31 * DAY_MS;

/** Turns the times of one file into milliseconds since 1970. What it cannot know, it notes. */
export class TimeReader {
  private readonly zone: Zone;
  private readonly numeric_dates: NumericDates;

  constructor(
    private readonly settings: TimeSettings,
    lines: Lines,
    private readonly notes: Notes,
  ) {
    this.zone = new Zone(settings.timezone);
    this.numeric_dates = new NumericDates(lines, settings.date_order);
  }

  read(written: WrittenTime | undefined, line: number): number | undefined {
    if (!written) return undefined;
    const { parts, text } = written;
    const note = (remark: string) => void this.notes.add(line, remark, text);
    const fraction = parts.fraction ? Number(`.${parts.fraction}`) : 0;
    if (parts.epoch) return (Number(parts.epoch) + fraction) * SECOND_MS;

    const date = this.dateOf(parts, note);
    if (date === undefined) return undefined;
    const wall_clock = date + (secondsOfDay(parts) + fraction) * SECOND_MS;
    if (Number.isNaN(wall_clock)) return note('no such time, so it has none.');
    const offset = parts.zone && writtenOffsetMs(parts.zone);
    if (typeof offset === 'number') return wall_clock - offset;
    if (parts.zone && !this.settings.timezone)
      return note(
        'several zones have that name, so it has no time. Give --timezone.',
      );
    const [first = 0, second] = this.zone.offsetsFor(wall_clock);
    if (second !== undefined)
      note('the clocks showed this twice that night. It is read as the first.');
    return wall_clock - first;
  }

  private dateOf(parts: TimeParts, note: (remark: string) => undefined) {
    if (!parts.first) {
      const [month, day] = [monthNumber(parts.month), Number(parts.day)];
      return parts.year
        ? dayStart(parts.year, month, day)
        : this.inLikelyYear(month, day, note);
    }
    const [date, other] = this.numeric_dates.readingsOf(parts);
    if (date === undefined || other !== undefined)
      return note(
        'the date is ambiguous, so it has no time. Give --date-order dmy, mdy or ymd.',
      );
    if (parts.last || Number.isNaN(date)) return date;
    const day = new Date(date);
    return this.inLikelyYear(day.getUTCMonth() + 1, day.getUTCDate(), note);
  }

  private inLikelyYear(
    month: number,
    day: number,
    note: (remark: string) => undefined,
  ) {
    if (this.settings.near === undefined)
      return note('the date has no year, so it has no time.');
    const latest = this.settings.near + YEARLESS_LEAD_MS;
    let year = new Date(latest).getUTCFullYear();
    if (dayStart(year, month, day) > latest) year--;
    note(`the date has no year. It is read as ${year}.`);
    return dayStart(year, month, day);
  }
}
