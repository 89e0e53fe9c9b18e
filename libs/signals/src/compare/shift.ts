import type { ExampleLine, Shift } from '@inquest/contracts';
import { timestamp } from '@inquest/text';
import { MINUTE_MS, SECOND_MS } from '../time/zones';
import type { Finding, Measure } from './finding';
import { timeLiteral } from './periods';
import { selectAs, type Select } from './select';

const MAX_STEPS = 48;
const STEP_SECONDS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400,
];
const EXAMPLES = 3;

const rounded = (value: number) =>
  Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 6));

/** The numbers in a shift's text are those of its query, so that anyone can run it and compare. */
export async function shiftOf(
  select: Select,
  finding: Finding,
): Promise<Shift> {
  const { kind, is_symptom, subject, measure } = finding;
  const sql = evidenceSql(measure);
  const { columns, rows } = await select(sql);
  const valueIn = (period: string) =>
    rounded(Number(rows.find(([name]) => name === period)?.at(-1) ?? 0));
  const [before, after] = [valueIn('before'), valueIn('after')];
  const { unit } = measure;
  const suffix = unit === '' || unit.startsWith('%') ? unit : ` ${unit}`;
  return {
    kind,
    text: `${subject} ${after > before ? 'rose' : 'fell'} from ${before} to ${after}${suffix}`,
    before,
    after,
    unit,
    is_symptom,
    query: { sql, columns, rows },
    series: await seriesOf(select, measure),
    examples: await examplesOf(select, measure),
  };
}

function evidenceSql(measure: Measure): string {
  const { periods, from, where, counts, unit } = measure;
  const value = measure.value(
    `if(period = 'before', ${periods.minutes.before}, ${periods.minutes.after})`,
  );
  const name = unit
    .replace('%', 'percent')
    .replace(/^a |\//, ' per ')
    .trim()
    .replace(/\W+/g, '_');
  const filter = where === 'true' ? '' : `${where} AND `;
  return oneLineSql(
    `SELECT ${periods.name} AS period, ${counts}, round(${value}, 6) AS ${name || 'quartile'}
     FROM ${from} WHERE ${filter}period IS NOT NULL GROUP BY period ORDER BY period DESC`,
  );
}

/** Spacing inside quotes is data. */
const oneLineSql = (sql: string) =>
  sql.replace(/'[^']*'|\s+/g, (found) => (found.startsWith("'") ? found : ' '));

async function seriesOf(
  select: Select,
  measure: Measure,
): Promise<Shift['series']> {
  const { onset, lead_in, after_end } = measure.periods;
  const least = (after_end - lead_in) / SECOND_MS / MAX_STEPS;
  const step_seconds =
    STEP_SECONDS.find((it) => it >= least) ?? Math.ceil(least);
  const step_ms = step_seconds * SECOND_MS;
  const first = Math.ceil((lead_in - onset) / step_ms - 0.5);
  const count = Math.max(1, Math.round((after_end - onset) / step_ms)) - first;
  const { rows } = await select(
    `SELECT floor((epoch_ms(time) - ${onset}) / ${step_ms}) AS step, ${measure.value(String(step_ms / MINUTE_MS))}
     FROM ${measure.from}
     WHERE ${measure.where} AND time >= ${timeLiteral(lead_in)} AND time < ${timeLiteral(after_end)} GROUP BY step`,
  );
  const values = new Map(rows as [number, unknown][]);
  const points = Array.from({ length: count }, (_, index) => {
    const value = values.get(first + index);
    return {
      time: timestamp(onset + (first + index) * step_ms),
      value: typeof value === 'number' ? rounded(value) : null,
    };
  });
  return { step_seconds, points, lines_sql: linesSql(measure) };
}

const linesSql = ({ from, where, example }: Measure) =>
  oneLineSql(
    `SELECT source, line, time, row_number() OVER (ORDER BY ${example.order ?? 'time'}, source, line) AS rank
     FROM ${from} WHERE ${where} AND ${example.where}`,
  );

/** The first lines after the onset; or the last before it, of what has stopped. */
function examplesOf(
  select: Select,
  { periods, from, where, example }: Measure,
) {
  return selectAs<ExampleLine>(
    select,
    `SELECT source AS path, line FROM ${from} WHERE ${where} AND ${example.where} AND time < ${timeLiteral(periods.after_end)}
     ORDER BY (${periods.after}) DESC, ${example.order ?? `abs(epoch_ms(time) - ${periods.onset})`}, source, line
     LIMIT ${EXAMPLES}`,
  );
}
