import { DateOrder } from '@inquest/contracts';
import type { Lines } from '../rows';
import { dayStart } from './calendar';
import type { TimeParts } from './written-time';

const WITH_YEAR =
  /(?<![\w./-])(?<first>\d\d?)(?<mark>[-/.])(?<middle>\d\d?)\k<mark>(?<last>\d{4}|\d\d)(?![\d./-])/g;
const WITHOUT_YEAR = /^\[(?<first>\d\d)(?<mark>[-/.])(?<middle>\d\d) /g;
const LEAP_YEAR = 2000;

/** Dates that are all numbers. One such as 13/01/2026 settles the order for its whole file. */
export class NumericDates {
  private readonly orders = new Map<RegExp, DateOrder[]>();

  constructor(
    private readonly lines: Lines,
    private readonly given?: DateOrder,
  ) {}

  /** The days that it may mean. One with no year is put in a leap year. */
  readingsOf(parts: TimeParts): number[] {
    return [...new Set(this.ordersOf(parts).map((it) => inOrder(parts, it)))];
  }

  private ordersOf({ mark, last }: TimeParts): DateOrder[] {
    if (this.given) return [this.given];
    const pattern = last ? WITH_YEAR : WITHOUT_YEAR;
    let orders = this.orders.get(pattern);
    if (orders) return orders;
    // Where whole dates are written with dots, the month never comes first.
    orders = last
      ? DateOrder.options.filter((order) => mark !== '.' || order !== 'mdy')
      : ['dmy', 'mdy'];
    for (const line of this.lines()) {
      for (const { groups = {} } of line.matchAll(pattern)) {
        if (groups.mark !== mark) continue;
        const fit: DateOrder[] = orders.filter(
          (it) => !Number.isNaN(inOrder(groups, it)),
        );
        if (fit.length > 0) orders = fit;
      }
      if (orders.length === 1) break;
    }
    this.orders.set(pattern, orders);
    return orders;
  }
}

function inOrder({ first, middle, last }: TimeParts, order: DateOrder) {
  const year = last ?? LEAP_YEAR;
  if (order === 'dmy') return dayStart(year, Number(middle), Number(first));
  if (order === 'mdy' || !last)
    return dayStart(year, Number(first), Number(middle));
  return dayStart(Number(first), Number(middle), Number(last));
}
