import { DateOrder, type TimeSettings } from '@inquest/contracts';
import type { Notes } from '../notes';
import type { Lines } from '../rows';
import { monthNumber, type TimeParts, type WrittenTime } from './written-time';
import { DAY_MS, SECOND_MS, writtenOffsetMs, Zone } from './zones';

/** A date with no year may be this far past the day that its year is taken from. */
const YEARLESS_LEAD_MS = 31 * DAY_MS;

const NUMERIC_DATES =
  /(?<![\w./-])(?<first>\d\d?)(?<mark>[-/.])(?<middle>\d\d?)\k<mark>(?<last>\d{4}|\d\d)(?![\d./-])/g;

/** Turns the times of one file into milliseconds since 1970. What it cannot know, it notes. */
export class TimeReader {
  private readonly zone: Zone;
  private orders?: DateOrder[];

  constructor(
    private readonly settings: TimeSettings,
    private readonly lines: Lines,
    private readonly notes: Notes,
  ) {
    this.zone = new Zone(settings.timezone);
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
    if (parts.first) {
      const dates = new Set(
        this.ordersOf(parts).map((it) => inOrder(parts, it)),
      );
      if (dates.size === 1) return [...dates][0];
      return note(
        'the date is ambiguous, so it has no time. Give --date-order dmy, mdy or ymd.',
      );
    }
    const [month, day] = [monthNumber(parts.month), Number(parts.day)];
    if (parts.year) return dayStart(parts.year, month, day);
    if (this.settings.near === undefined)
      return note('the date has no year, so it has no time.');
    const latest = this.settings.near + YEARLESS_LEAD_MS;
    let year = new Date(latest).getUTCFullYear();
    if (dayStart(year, month, day) > latest) year--;
    note(`the date has no year. It is read as ${year}.`);
    return dayStart(year, month, day);
  }

  /** One date such as 13/01/2026 settles the order for its whole file. */
  private ordersOf(parts: TimeParts): DateOrder[] {
    if (this.settings.date_order) return [this.settings.date_order];
    if (this.orders) return this.orders;
    // Where dates are written with dots, the month never comes first.
    let orders = DateOrder.options.filter(
      (order) => parts.mark !== '.' || order !== 'mdy',
    );
    for (const line of this.lines()) {
      for (const { groups = {} } of line.matchAll(NUMERIC_DATES)) {
        if (groups.mark !== parts.mark) continue;
        const fit = orders.filter((it) => !Number.isNaN(inOrder(groups, it)));
        if (fit.length > 0) orders = fit;
      }
      if (orders.length === 1) break;
    }
    return (this.orders = orders);
  }
}

function inOrder({ first, middle, last = '' }: TimeParts, order: DateOrder) {
  if (order === 'dmy') return dayStart(last, Number(middle), Number(first));
  if (order === 'mdy') return dayStart(last, Number(first), Number(middle));
  return dayStart(Number(first), Number(middle), Number(last));
}

/** NaN for a day that does not exist. */
function dayStart(written: string | number, month: number, day: number) {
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
