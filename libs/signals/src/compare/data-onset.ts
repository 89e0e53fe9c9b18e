import { sum } from '@inquest/prelude';
import { SECOND_MS } from '../time/zones';
import { isTrouble } from './log-shifts';
import { classOf, GAUGES_AND_RATES } from './metric-shifts';
import { selectAs, type Select, type TimedTable } from './select';
import type { TimeRange } from './written-onset';

const STEPS = 240;
const MIN_STEPS_BEFORE = 3;
/** In standard errors. */
const MIN_RISE = 6;

interface Series {
  steps: number[];
  amounts: number[];
  /** The first time in each step. */
  times: number[];
  /** The least spread that chance would give. */
  noise: (usual: number) => number;
}

/** When the clearest rise starts: of a failure's lines, of a service's spans' duration, or of a metric. */
export async function onsetInData(
  select: Select,
  tables: TimedTable[],
  range: TimeRange,
): Promise<number | undefined> {
  const step_ms = Math.max(
    SECOND_MS,
    Math.ceil((range.last - range.first + 1) / STEPS),
  );
  const step = `(epoch_ms(time) - ${range.first}) // ${step_ms}`;
  const seriesBy = <Key>(keys: string, amount: string, from: string) =>
    selectAs<Key & Series>(
      select,
      `SELECT ${keys}, list(step ORDER BY step) AS steps, list(amount ORDER BY step) AS amounts, list(first ORDER BY step) AS times
       FROM (SELECT ${keys}, ${step} AS step, ${amount} AS amount, epoch_ms(min(time)) AS first
             FROM ${from} WHERE time IS NOT NULL GROUP BY ALL HAVING amount IS NOT NULL)
       GROUP BY ${keys} ORDER BY ${keys}`,
    );
  const relative = (series: Series) => ({
    ...series,
    noise: (usual: number) => Math.abs(usual) / 4 || 1e-3,
  });
  const all: Series[] = [];
  if (tables.includes('logs')) {
    const lines = await seriesBy<{ level: string; template: string }>(
      'service, level, template',
      'count(*)',
      'logs',
    );
    const recorded = [...new Set(lines.flatMap(({ steps }) => steps))].sort(
      (a, b) => a - b,
    );
    all.push(
      ...lines.filter(isTrouble).map((series) => withZeros(series, recorded)),
    );
  }
  if (tables.includes('spans'))
    all.push(
      ...(await seriesBy('service', 'median(duration_ms)', 'spans')).map(
        relative,
      ),
    );
  if (tables.includes('metrics')) {
    const metrics = await seriesBy<{ name: string }>(
      'service, name, labels',
      'max(value)',
      GAUGES_AND_RATES,
    );
    all.push(
      ...metrics.filter(({ name }) => classOf(name)?.weight).map(relative),
    );
  }
  const [best] = all.flatMap(riseIn).sort((a, b) => b.size - a.size);
  return best && best.time - (best.time % SECOND_MS);
}

function withZeros(
  { steps, amounts, times }: Series,
  recorded: number[],
): Series {
  const places = new Map(steps.map((step, at) => [step, at]));
  const spread = (values: number[]) =>
    recorded.map((step) => values[places.get(step) ?? -1] ?? 0);
  return {
    steps: recorded,
    amounts: spread(amounts),
    times: spread(times),
    noise: (usual) => Math.sqrt(usual + 0.25),
  };
}

/** The stretch that stands highest above the mean, held against all before it. */
function riseIn({
  amounts,
  times,
  noise,
}: Series): { time: number; size: number }[] {
  const mean = (values: number[]) =>
    sum(values, (value) => value) / values.length;
  const overall = mean(amounts);
  let best = { start: 0, end: 0, excess: 0 };
  let [start, excess] = [0, 0];
  for (const [at, amount] of amounts.entries()) {
    if (excess <= 0) [start, excess] = [at, 0];
    excess += amount - overall;
    if (excess > best.excess) best = { start, end: at + 1, excess };
  }
  if (best.start < MIN_STEPS_BEFORE) return [];
  const [before, during] = [
    amounts.slice(0, best.start),
    amounts.slice(best.start, best.end),
  ];
  const usual = mean(before);
  const spread = Math.max(
    noise(usual),
    Math.sqrt(mean(before.map((it) => (it - usual) ** 2))),
  );
  // Capped, so that one wild point does not outweigh a lasting rise.
  const height = Math.min((mean(during) - usual) / spread, MIN_RISE);
  const size = height / Math.sqrt(1 / before.length + 1 / during.length);
  return size >= MIN_RISE ? [{ time: times[best.start] ?? 0, size }] : [];
}
