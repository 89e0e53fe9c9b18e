import { literal } from '../sql-text';
import {
  MIN_SURPRISE,
  saturating,
  shareSurprise,
  SYMPTOM_WEIGHT,
  type Finding,
  type Measure,
} from './finding';
import type { Periods } from './periods';
import { selectAs, type Select } from './select';

const MIN_SPANS = 3;
const MIN_FACTOR = 3;
const MIN_ADDED_MS = 15;
const NOTICEABLE_MS = 50;

/**
 * Each span's time outside its children. Where a service's inner span has one child, in another service,
 * that time is lost on the way to the `callee`. Otherwise it is the service's own work.
 */
const OWN_TIME = `(SELECT s.source, s.line, s.time, s.service, s.operation,
  greatest(s.duration_ms - coalesce(c.total, 0), 0) AS own_ms,
  CASE WHEN c.children = 1 AND c.service <> s.service AND p.service = s.service THEN c.service END AS callee,
  s.is_error AND NOT coalesce(c.failed, false) AS failed_first
  FROM spans s LEFT JOIN spans p ON p.trace_id = s.trace_id AND p.span_id = s.parent_id
  LEFT JOIN (SELECT trace_id, parent_id, count(*) AS children, sum(duration_ms) AS total, min(service) AS service, bool_or(is_error) AS failed FROM spans GROUP BY ALL) c
  ON c.trace_id = s.trace_id AND c.parent_id = s.span_id)`;

export interface Timings {
  service: string;
  before_count: number;
  after_count: number;
  before_ms: number | null;
  after_ms: number | null;
  before_high: number | null;
}

export const timingsOf = (column: string, periods: Periods): string =>
  `${periods.both(`count(${column})`, 'count')}, ${periods.both(`median(${column})`, 'ms')},
   quantile_cont(${column}, 0.9) FILTER (${periods.before}) AS before_high`;

const isMeasured = (row: Timings) =>
  Math.min(row.before_count, row.after_count) >= MIN_SPANS;

/** From 0, for no slower than usual, toward 1. */
export function slowness(row: Timings): number {
  const [before, after] = [row.before_ms ?? 0, row.after_ms ?? 0];
  const isSlow =
    isMeasured(row) &&
    after >=
      Math.max(
        MIN_FACTOR * before,
        before + MIN_ADDED_MS,
        row.before_high ?? 0,
      );
  return isSlow
    ? (1 - before / after) * saturating(after - before, NOTICEABLE_MS)
    : 0;
}

export const medianMs = (
  column: string,
  rows: Pick<Measure, 'periods' | 'from' | 'where'>,
): Measure => ({
  ...rows,
  counts: `count(${column}) AS requests`,
  value: () => `median(${column})`,
  unit: 'ms',
  example: { where: `${column} IS NOT NULL`, order: `${column} DESC` },
});

interface Edge extends Timings {
  callee: string;
}

/** Time lost between services, work that takes longer, and spans that fail though none below them did. */
export async function spanShifts(
  select: Select,
  periods: Periods,
): Promise<Finding[]> {
  const rows = await selectAs<
    Timings & {
      operation: string | null;
      callee: string | null;
      before_failed: number;
      after_failed: number;
    }
  >(
    select,
    `SELECT service, callee, CASE WHEN callee IS NULL THEN operation END AS operation,
       ${timingsOf('own_ms', periods)}, ${periods.both('count(nullif(failed_first, false))', 'failed')}
     FROM ${OWN_TIME} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`,
  );
  const findings = timeLost(
    rows.filter((row): row is typeof row & Edge => row.callee !== null),
    periods,
  );
  for (const row of rows) {
    const { service, operation, callee } = row;
    const name = operation ?? `the call to ${callee}`;
    const where = `service = ${literal(service)} AND ${callee === null ? `callee IS NULL AND operation = ${literal(name)}` : `callee = ${literal(callee)}`}`;
    const spans = { periods, from: OWN_TIME, where };
    if (callee === null && slowness(row) > 0)
      findings.push({
        service,
        kind: 'latency',
        weight: 0.5 * slowness(row),
        is_symptom: false,
        subject: `The median time in ${name} itself`,
        measure: medianMs('own_ms', spans),
      });
    const before = { hits: row.before_failed, of: row.before_count };
    const after = { hits: row.after_failed, of: row.after_count };
    const surprising = shareSurprise(before, after);
    if (
      surprising >= MIN_SURPRISE &&
      after.hits / after.of > (2 * before.hits) / before.of
    )
      findings.push({
        service,
        kind: 'span_errors',
        weight: saturating(surprising, MIN_SURPRISE),
        is_symptom: false,
        subject: `Failures that start in ${name}`,
        measure: {
          ...spans,
          counts: 'count(*) FILTER (failed_first) AS failed, count(*) AS spans',
          value: () => '100 * count(*) FILTER (failed_first) / count(*)',
          unit: '% of spans',
          example: { where: 'failed_first' },
        },
      });
  }
  return findings;
}

/** A slow edge has two ends. It is charged to the one whose other edges are slow too. */
function timeLost(all: Edge[], periods: Periods): Finding[] {
  const edges = all.filter(isMeasured);
  const blame = (service: string) => {
    const own = edges.filter(
      (edge) => edge.service === service || edge.callee === service,
    );
    const slow = own.filter((edge) => slowness(edge) > 0).length;
    return (slow / own.length) * saturating(slow, 0.2);
  };
  return edges
    .filter((edge) => slowness(edge) > 0)
    .map((edge) => {
      const service =
        blame(edge.service) > blame(edge.callee) ? edge.service : edge.callee;
      return {
        service,
        kind: 'time_lost',
        weight: slowness(edge) * (0.7 + 0.3 * blame(service)),
        is_symptom: false,
        subject: `The median time lost between ${edge.service} and ${edge.callee}`,
        measure: medianMs('own_ms', {
          periods,
          from: OWN_TIME,
          where: `service = ${literal(edge.service)} AND callee = ${literal(edge.callee)}`,
        }),
      };
    });
}

/** The durations that log lines state. They include every wait for others, so they accuse nobody. */
export async function loggedLatency(
  select: Select,
  periods: Periods,
): Promise<Finding[]> {
  const rows = await selectAs<Timings & { template: string }>(
    select,
    `SELECT service, template, ${timingsOf('duration_ms', periods)}
     FROM logs WHERE duration_ms IS NOT NULL GROUP BY service, template ORDER BY ALL`,
  );
  return rows
    .filter((row) => slowness(row) > 0)
    .map((row) => ({
      service: row.service,
      kind: 'latency',
      // A caller waits for all of a callee's delay, but for more besides, so its own factor is smaller.
      weight: SYMPTOM_WEIGHT * slowness(row),
      is_symptom: true,
      subject: `The median duration of “${row.template}”`,
      measure: medianMs('duration_ms', {
        periods,
        from: 'logs',
        where: `service = ${literal(row.service)} AND template = ${literal(row.template)}`,
      }),
    }));
}

/** Each service, with those that it calls. */
export async function callsIn(
  select: Select,
): Promise<[caller: string, callee: string][]> {
  const { rows } = await select(
    `SELECT DISTINCT p.service, s.service FROM spans s
     JOIN spans p ON p.trace_id = s.trace_id AND p.span_id = s.parent_id WHERE p.service <> s.service`,
  );
  return rows as [string, string][];
}
