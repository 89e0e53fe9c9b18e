import { literal } from '../sql-text';
import { saturating, SYMPTOM_WEIGHT, type Finding } from './finding';
import type { Periods } from './periods';
import { selectAs, type Select } from './select';

const MIN_POINTS_BEFORE = 3;

/** The first that matches a metric's name. `factor` is the least change that counts. */
const CLASSES = [
  // A node's numbers move for every pod on it, and a limit is a setting.
  { names: /^node|_bucket$|limit|_created$|time_?stamp|start_time/i },
  {
    names: /^up$|_up$|ready|available|healthy/i,
    weight: 0.9,
    factor: 1.5,
    falls: true,
  },
  {
    names: /success|free|idle/i,
    weight: SYMPTOM_WEIGHT,
    factor: 1.2,
    falls: true,
  },
  { names: /p9[5-9]|latency.?9[5-9]/i, weight: SYMPTOM_WEIGHT / 2, factor: 10 },
  {
    names: /latenc|duration|response.?time|p\d\d/i,
    weight: SYMPTOM_WEIGHT,
    factor: 3,
  },
  { names: /cpu|throttl|restart|oom/i, weight: 1, factor: 2 },
  { names: /mem|rss|heap/i, weight: 1, factor: 1.4 },
  { names: /error|fail|5xx/i, weight: 1.5 * SYMPTOM_WEIGHT, factor: 3 },
  {
    names: /disk|thread|conn|pool|socket|queue|fds|lag|gc_/i,
    weight: 0.6,
    factor: 3,
  },
  { names: /./, weight: SYMPTOM_WEIGHT / 2, factor: 5 },
];

/** At most this weight, a metric shows suffering and not its cause. */
const MAX_SYMPTOM_WEIGHT = 0.5;

const COUNTER = '_(total|count|sum)$';

/** A counter only grows, so its growth for each second is compared. A restart sets it back. */
const RATES = `(SELECT source, line, time, service, name, labels,
  greatest(value - lag(value) OVER series, 0) / nullif(epoch(time) - epoch(lag(time) OVER series), 0) AS value
  FROM metrics WHERE regexp_matches(name, '${COUNTER}')
  WINDOW series AS (PARTITION BY service, name, labels, instance ORDER BY time))`;

export const GAUGES_AND_RATES = `(SELECT source, line, time, service, name, labels, value FROM metrics
  WHERE NOT regexp_matches(name, '${COUNTER}') UNION ALL FROM ${RATES})`;

/** The low quartile, the median and the high quartile after; the low tenth, the median and the high tenth before. */
interface Spread {
  service: string;
  name: string;
  labels: string;
  before: [number, number, number];
  after: [number, number, number];
  /** The usual level of this metric across services. */
  typical: number;
}

export const classOf = (name: string) =>
  CLASSES.find(({ names }) => names.test(name));

/** Metrics that leave their usual range. One earlier spike does not hide that. */
export async function metricShifts(
  select: Select,
  periods: Periods,
): Promise<Finding[]> {
  const rows = await selectAs<Spread>(
    select,
    `SELECT *, avg(before[2]) OVER (PARTITION BY name) AS typical FROM (
       SELECT service, name, labels,
         quantile_cont(value, [0.1, 0.5, 0.9]) FILTER (${periods.before}) AS before,
         quantile_cont(value, [0.25, 0.5, 0.75]) FILTER (${periods.after}) AS after
       FROM ${GAUGES_AND_RATES} GROUP BY ALL
       HAVING count(value) FILTER (${periods.before}) >= ${MIN_POINTS_BEFORE} AND after IS NOT NULL
     ) ORDER BY service, name, labels`,
  );
  return rows.flatMap((row) => findingOf(row, periods));
}

function findingOf(
  { service, name, labels, before, after, typical }: Spread,
  periods: Periods,
): Finding[] {
  const { weight, factor: least = Infinity, falls } = classOf(name) ?? {};
  // A service that idles can triple its use, and still use less than most.
  const factor = falls
    ? before[0] / after[0]
    : after[2] / Math.max(before[1], typical);
  const leavesRange = falls ? true : after[2] > before[2] * Math.sqrt(least);
  if (!weight || !(factor >= least) || !leavesRange) return [];
  const isCounter = new RegExp(COUNTER).test(name);
  // Small services double their use all the time, so a change near the least weighs little.
  const steps = Math.min(Math.log(factor) / Math.log(least), 10);
  return [
    {
      service,
      kind: 'metric',
      weight: weight * saturating(steps ** 2, 9),
      is_symptom: weight <= MAX_SYMPTOM_WEIGHT,
      subject: `The ${falls ? 'lower' : 'upper'} quartile of ${name}${labels && ` {${labels}}`}`,
      measure: {
        periods,
        from: isCounter ? RATES : 'metrics',
        where: `service = ${literal(service)} AND name = ${literal(name)} AND labels = ${literal(labels)}`,
        counts: 'count(value) AS points',
        value: () => `quantile_cont(value, ${falls ? 0.25 : 0.75})`,
        unit: isCounter ? 'a second' : '',
        example: {
          where: 'value IS NOT NULL',
          order: falls ? 'value' : 'value DESC',
        },
      },
    },
  ];
}
