import type { Shift } from '@inquest/contracts';

type Series = Shift['series'];

const DAY_SECONDS = 86_400;

/** A time as the series' plot shows it: with its date only where the plot spans days. */
export const clockIn = ({ points, step_seconds }: Series, time = ''): string =>
  points.length * step_seconds > DAY_SECONDS
    ? time.slice(5, 16).replace('T', ' ')
    : time.slice(11, 19);

/** The lines of the step that starts at `time`, best first. A query's reply gives the text of its first rows. */
export function stepSql(
  { lines_sql, step_seconds }: Series,
  time: string,
): string {
  const end = new Date(Date.parse(time) + step_seconds * 1000).toISOString();
  return `SELECT source, line FROM (${lines_sql}) WHERE time >= '${time}' AND time < '${end}' ORDER BY rank LIMIT 10`;
}
