import { sum } from '@inquest/prelude';
import { timestamp } from '@inquest/text';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/zones';
import { selectAs, type Select, type TimedTable } from './select';

/** Symptoms start a little before the time that anyone notes, so this much is in neither period. */
const MAX_MARGIN_MS = MINUTE_MS;
/** A longer period would thin out a short incident. */
const AFTER_MS = 30 * MINUTE_MS;
/** With this much before it, the margin's rows would add little. */
const AMPLE_BEFORE_MINUTES = 10;
const MIN_ROWS_AFTER = 100;
const MIN_GAP_MS = 5 * MINUTE_MS;
const GAP_IN_USUAL_PAUSES = 20;

export const timeLiteral = (time: number): string =>
  `'${timestamp(time).replace('.000', '')}'`;

const minutes = (ms: number) =>
  Math.max(0.01, Number((ms / MINUTE_MS).toFixed(2)));

/** The two stretches of one table that are compared. */
export class Periods {
  private constructor(
    readonly onset: number,
    private readonly before_end: number,
    readonly after_end: number,
    /** Of data: a gap in the recording does not count. */
    readonly minutes: { before: number; after: number },
    /** Where a plot starts. */
    readonly lead_in: number,
  ) {}

  /** Undefined unless the table has rows on both sides of the onset. */
  static async of(
    select: Select,
    table: TimedTable,
    onset: number,
    until?: number,
  ) {
    const [span] = await selectAs<{
      first: number | null;
      last: number;
      enough: number | null;
    }>(
      select,
      `SELECT epoch_ms(min(time)) AS first, epoch_ms(max(time)) AS last,
         epoch_ms((min(time, ${MIN_ROWS_AFTER}) FILTER (time >= ${timeLiteral(onset)}))[-1]) AS enough
       FROM ${table} ${until ? `WHERE time < ${timeLiteral(until)}` : ''}`,
    );
    if (!span?.first || !span.enough || span.first >= onset) return undefined;
    const margin = Math.min(MAX_MARGIN_MS, (onset - span.first) / 4);
    const before_end = onset - Math.floor(margin / SECOND_MS) * SECOND_MS;
    const last = Math.min(
      span.last,
      until ?? Math.max(onset + AFTER_MS, span.enough),
    );
    const after_end = last + SECOND_MS - ((last - onset) % SECOND_MS);
    const gaps = await gapsIn(select, table, before_end);
    const lead_in = Math.max(
      span.first,
      onset - Math.max(HOUR_MS / 2, after_end - onset),
      ...gaps.map(({ until }) => (until < before_end ? until : 0)),
    );
    return new Periods(
      onset,
      before_end,
      after_end,
      {
        before: minutes(
          before_end - span.first - sum(gaps, (gap) => gap.until - gap.since),
        ),
        after: minutes(after_end - onset),
      },
      lead_in,
    );
  }

  /** Where the time before is short, the same with its margin, for what did not start early. */
  withMargin(): Periods | undefined {
    const { onset, before_end, after_end, lead_in } = this;
    const { before, after } = this.minutes;
    if (before >= AMPLE_BEFORE_MINUTES) return undefined;
    const longer = minutes(before * MINUTE_MS + onset - before_end);
    return new Periods(
      onset,
      onset,
      after_end,
      { before: longer, after },
      lead_in,
    );
  }

  get before(): string {
    return `time < ${timeLiteral(this.before_end)}`;
  }

  get after(): string {
    return `time >= ${timeLiteral(this.onset)} AND time < ${timeLiteral(this.after_end)}`;
  }

  /** `before`, `after` or NULL. */
  get name(): string {
    return `CASE WHEN ${this.before} THEN 'before' WHEN ${this.after} THEN 'after' END`;
  }

  /** Two columns, `before_NAME` and `after_NAME`. */
  both(aggregate: string, name: string): string {
    return `${aggregate} FILTER (${this.before}) AS before_${name}, ${aggregate} FILTER (${this.after}) AS after_${name}`;
  }
}

/** Pauses far longer than usual, as between two recordings. */
const gapsIn = (select: Select, table: TimedTable, end: number) =>
  selectAs<{ since: number; until: number }>(
    select,
    `WITH seconds AS (
       SELECT DISTINCT epoch_ms(time) // 1000 * 1000 AS since FROM ${table} WHERE time < ${timeLiteral(end)}
     ), pauses AS (
       SELECT since + 1000 AS since, lead(since, 1, ${Math.floor(end)}) OVER (ORDER BY since) AS until FROM seconds
     )
     FROM pauses
     WHERE until - since > greatest(${MIN_GAP_MS}, ${GAP_IN_USUAL_PAUSES} * (SELECT avg(until - since) FROM pauses))`,
  );
