import { sum } from '@inquest/prelude';
import { abridge } from '@inquest/text';
import { TROUBLE } from '../logs/levels';
import { literal } from '../sql-text';
import {
  MIN_SURPRISE,
  saturating,
  shareSurprise,
  surprise,
  type Finding,
  type Measure,
} from './finding';
import type { Periods } from './periods';
import { selectAs, type Select } from './select';

const MIN_FACTOR = 2;
const MIN_TRACES = 3;
/** Few templates report failures, so chance has fewer tries among them. */
const MIN_FAILURE_SURPRISE = 10;
const MAX_TEMPLATE_CHARACTERS = 140;

/** Errors that start are the plainest sign. A new ordinary line is the weakest, and errors that stop are none. */
const WEIGHTS = { failure: 1, warning: 0.8, missing: 0.9, new: 0.35 };

interface Counts {
  service: string;
  level: string | null;
  template: string;
  before_hits: number;
  after_hits: number;
}

interface TracedCounts extends Counts {
  /** Of the span that the line was written in. */
  operation: string | null;
  before_of: number;
  after_of: number;
}

export const isTrouble = ({
  level,
  template,
}: Pick<Counts, 'level' | 'template'>): boolean =>
  level === 'ERROR' ||
  level === 'FATAL' ||
  level === 'WARN' ||
  TROUBLE.test(template);

/** Templates that start, stop or change in rate. A failure that starts on time may need the margin to stand out. */
export async function logShifts(
  select: Select,
  periods: Periods,
  has_spans: boolean,
): Promise<Finding[]> {
  const found = await shiftsBetween(select, periods, has_spans);
  const longer = periods.withMargin();
  if (!longer) return found;
  const further = (await shiftsBetween(select, longer, has_spans)).filter(
    ({ service, failure }) =>
      failure !== undefined &&
      !found.some((it) => it.service === service && it.failure === failure),
  );
  return [...found, ...further];
}

async function shiftsBetween(
  select: Select,
  periods: Periods,
  has_spans: boolean,
): Promise<Finding[]> {
  const counts = await selectAs<Counts & { traced: number }>(
    select,
    `SELECT service, level, template, ${periods.both('count(*)', 'hits')}, count(trace_id) / count(*) AS traced
     FROM logs GROUP BY ALL ORDER BY ALL`,
  );
  const ordinary = counts.filter((row) => !isTrouble(row));
  const by_time = periods.minutes.after / periods.minutes.before;
  const by_traffic =
    (sum(ordinary, (it) => it.after_hits) + 1) /
    (sum(ordinary, (it) => it.before_hits) + 1 / by_time);
  const ratios = [by_time, by_traffic];
  const key = ({ service, level, template }: Counts) =>
    `${service} ${level} ${template}`;
  const traced = new Set(counts.filter((it) => it.traced > 0.9).map(key));
  const shares =
    traced.size > 0 ? await tracedCounts(select, periods, has_spans) : [];
  // Where a trace holds only this line, or there are too few, shares say nothing and rates must.
  const shared = shares.filter(
    (row) =>
      traced.has(key(row)) &&
      row.before_of >= MIN_TRACES &&
      hasOtherLines(row, counts),
  );
  const judged = new Set(shared.map(key));
  return [
    ...shared.flatMap((row) => byShare(row, periods)),
    ...counts
      .filter((row) => !judged.has(key(row)))
      .flatMap((row) => byRate(row, ratios, periods)),
  ];
}

const hasOtherLines = (row: TracedCounts, all: Counts[]) =>
  row.operation !== null ||
  (row.after_of > 0 &&
    all.some(
      (it) =>
        it.service === row.service &&
        it.template !== row.template &&
        !isTrouble(it),
    ));

/** Lines come in bursts, so traces are counted: those that hold the template, among those that could. */
function tracedCounts(select: Select, periods: Periods, has_spans: boolean) {
  const spans = has_spans
    ? 'spans'
    : "(SELECT service, trace_id, span_id, time, '' AS operation FROM logs LIMIT 0)";
  return selectAs<TracedCounts>(
    select,
    `WITH lines AS (
       SELECT service, logs.level, logs.template, trace_id, s.operation, coalesce(s.time, logs.time) AS time
       FROM logs LEFT JOIN ${spans} s USING (service, trace_id, span_id) WHERE trace_id IS NOT NULL
     ), tries AS (
       SELECT service, operation, ${periods.both('count(DISTINCT trace_id)', 'of')}
       FROM (SELECT service, operation, trace_id, time FROM ${spans}
             UNION ALL SELECT service, NULL, trace_id, time FROM logs) GROUP BY ALL
     ), hits AS (
       SELECT service, level, template, operation, ${periods.both('count(DISTINCT trace_id)', 'hits')}
       FROM lines GROUP BY service, level, template, operation
       QUALIFY operation IS NOT NULL OR count(*) OVER (PARTITION BY service, level, template) = 1
     )
     SELECT hits.*, before_of, after_of FROM hits JOIN tries
       ON hits.service = tries.service AND hits.operation IS NOT DISTINCT FROM tries.operation
     ORDER BY ALL`,
  );
}

function byShare(row: TracedCounts, periods: Periods): Finding[] {
  if (row.after_of === 0) return [];
  const before = { hits: row.before_hits, of: row.before_of };
  const after = { hits: row.after_hits, of: row.after_of };
  const factor = after.hits / after.of / (before.hits / before.of);
  const service = `service = ${literal(row.service)}`;
  const hits = `count(DISTINCT trace_id) FILTER (${matching(row)})`;
  return findingOf(row, factor, shareSurprise(before, after), {
    periods,
    ...(row.operation === null
      ? { from: 'logs', where: service }
      : {
          from: `(SELECT l.source, l.line, s.time, l.level, l.template, trace_id FROM spans s LEFT JOIN logs l USING (service, trace_id, span_id) WHERE ${service} AND s.operation = ${literal(row.operation)})`,
          where: 'true',
        }),
    counts: `${hits} AS traces_with_line, count(DISTINCT trace_id) AS traces`,
    value: () => `100 * ${hits} / count(DISTINCT trace_id)`,
    unit: '% of traces',
    example: { where: matching(row) },
  });
}

/** A change counts only if it is one both for each minute and for the traffic. */
function byRate(row: Counts, ratios: number[], periods: Periods): Finding[] {
  const seen = row.after_hits / row.before_hits;
  const ratio = Math.min(
    Math.max(seen, Math.min(...ratios)),
    Math.max(...ratios),
  );
  const hits = `count(*) FILTER (service = ${literal(row.service)} AND ${matching(row)})`;
  return findingOf(
    row,
    seen / ratio,
    surprise(row.before_hits, row.after_hits, ratio),
    {
      periods,
      from: 'logs',
      where: 'true',
      counts: `${hits} AS lines`,
      value: (minutes) => `${hits} / ${minutes}`,
      unit: 'lines/min',
      example: {
        where: `service = ${literal(row.service)} AND ${matching(row)}`,
      },
    },
  );
}

const matching = ({ level, template }: Counts) =>
  `level ${level === null ? 'IS NULL' : `= ${literal(level)}`} AND template = ${literal(template)}`;

function findingOf(
  row: Counts,
  factor: number,
  surprising: number,
  measure: Measure,
): Finding[] {
  const sign = signOf(row, factor);
  const least = sign === 'failure' ? MIN_FAILURE_SURPRISE : MIN_SURPRISE;
  if (!sign || !(surprising >= least)) return [];
  const kinds =
    factor > 1
      ? row.before_hits === 0
        ? 'log_started'
        : 'log_rose'
      : row.after_hits === 0
        ? 'log_stopped'
        : 'log_fell';
  const size = 1 - Math.min(factor, 1 / factor);
  return [
    {
      service: row.service,
      kind: kinds,
      weight:
        WEIGHTS[sign] * size * saturating(surprising, MIN_FAILURE_SURPRISE),
      is_symptom: false,
      subject: `${row.level ?? 'The line'} “${abridge(row.template, MAX_TEMPLATE_CHARACTERS)}”`,
      failure:
        sign === 'failure' || sign === 'warning' ? row.template : undefined,
      measure,
    },
  ];
}

function signOf(row: Counts, factor: number): keyof typeof WEIGHTS | undefined {
  if (factor <= 1 / MIN_FACTOR) return isTrouble(row) ? undefined : 'missing';
  if (!(factor >= MIN_FACTOR)) return undefined;
  if (!isTrouble(row)) return 'new';
  return row.level === 'WARN' ? 'warning' : 'failure';
}
