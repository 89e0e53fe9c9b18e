import { literal } from '../sql-text';
import { saturating, SYMPTOM_WEIGHT, type Finding } from './finding';
import type { Periods } from './periods';
import { selectAs, type Select } from './select';

const MIN_POINTS_BEFORE = 3;
/** Fewer services say nothing of how a metric behaves in general. */
const MIN_PEERS = 10;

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
  /** Among many services, one always strays. A tenth of them peaked at this factor before the onset. */
  chance: number | null;
  /** The factor by which the median service moved at the onset. */
  shared: number | null;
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
    `WITH spreads AS (SELECT *, avg(before[2]) OVER (PARTITION BY name) AS typical FROM (
       SELECT service, name, labels, max(value) FILTER (${periods.before}) AS peak,
         quantile_cont(value, [0.1, 0.5, 0.9]) FILTER (${periods.before}) AS before,
         quantile_cont(value, [0.25, 0.5, 0.75]) FILTER (${periods.after}) AS after
       FROM ${GAUGES_AND_RATES} GROUP BY ALL
       HAVING count(value) FILTER (${periods.before}) >= ${MIN_POINTS_BEFORE} AND after IS NOT NULL
     ))
     FROM spreads LEFT JOIN (
       SELECT name, quantile_disc(peak / nullif(greatest(before[2], typical), 0), 0.9) AS chance,
         median(after[3] / nullif(before[2], 0)) AS shared
       FROM spreads GROUP BY name HAVING count(DISTINCT service) >= ${MIN_PEERS}
     ) USING (name) ORDER BY service, name, labels`,
  );
  return rows.flatMap((row) => findingOf(row, periods));
}

function findingOf(
  { service, name, labels, before, after, typical, chance, shared }: Spread,
  periods: Periods,
): Finding[] {
  const {
    weight: full = 0,
    factor: least = Infinity,
    falls,
  } = classOf(name) ?? {};
  // A service that idles can triple its use, and still use less than most.
  const usual = Math.max(before[1], typical);
  const factor = falls ? before[0] / after[0] : after[2] / usual;
  // Earlier faults in other services must not hide a leap in a resource.
  const isLeap = full > MAX_SYMPTOM_WEIGHT && factor >= least ** 2;
  const high = Math.max(before[2], isLeap ? 0 : usual * (chance ?? 0));
  const leavesRange = falls || after[2] > high * Math.sqrt(least);
  if (!full || !(factor >= least) || !leavesRange) return [];
  // What rises in most services at once, as with traffic, accuses none of them.
  const isShared = !falls && factor / (shared ?? 1) < least;
  const weight = isShared ? Math.min(full, SYMPTOM_WEIGHT) : full;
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
