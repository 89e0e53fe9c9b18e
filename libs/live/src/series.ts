import { thousands, timestamp } from '@inquest/text';
import { z } from 'zod';
import { labelFields, type LiveRecord, type Reply } from './reply';
import type { Asking } from './source-type';

const MIN_STEP_SECONDS = 15;
const FULL = { steps: 180, series: 100, digits: 13 };
const BRIEF = { steps: 20, series: 30, digits: 4 };

export const Labels = z.record(z.string(), z.string());

/** Prometheus and Loki both give measurements in this form. */
export const Matrix = z.object({
  resultType: z.literal('matrix'),
  result: z.array(
    z.object({
      metric: Labels,
      // A native histogram has none.
      values: z.array(z.tuple([z.number(), z.string()])).default([]),
    }),
  ),
});
export type Series = z.infer<typeof Matrix>['result'][number];

/** In whole seconds. The last step is at the window's end, where the news is. */
export function stepsOf({ window: { from, to }, is_brief }: Asking) {
  const seconds = (to - from) / 1000;
  const { steps } = is_brief ? BRIEF : FULL;
  const step = Math.max(MIN_STEP_SECONDS, Math.ceil(seconds / steps));
  const end = Math.floor(to / 1000);
  return { start: end - Math.floor(seconds / step) * step, end, step };
}

/** Of too many series, it keeps those that move most. */
export function seriesReply(
  all: Series[],
  asking: Asking,
  name: string,
): Reply {
  const { series: most } = asking.is_brief ? BRIEF : FULL;
  const plain = all.filter(({ values }) => values.length > 0);
  const kept =
    plain.length > most
      ? plain
          .map((series) => ({ series, swing: swingOf(series) }))
          .sort((a, b) => b.swing - a.swing)
          .slice(0, most)
          .map(({ series }) => series)
      : plain;
  const notes = [];
  if (kept.length < plain.length)
    notes.push(
      `Of ${thousands(plain.length)} series, only the ${most} that move most were kept.`,
    );
  if (plain.length < all.length)
    notes.push('Native histograms were left out. Use histogram_quantile.');
  const records = kept.flatMap(({ metric, values }): LiveRecord[] => {
    const { __name__ = name, ...labels } = metric;
    const named = { metric: __name__, ...labelFields(labels) };
    if (asking.is_brief) return [{ ...named, ...onOneLine(values, asking) }];
    return values.map(([seconds, value]) => ({
      time: timestamp(seconds * 1000),
      ...named,
      value: numberOf(value, FULL.digits),
    }));
  });
  return { records, notes };
}

/** JSON has no NaN and no infinity, so those stay text. */
function numberOf(text: string, digits: number): number | string {
  const value = Number(text);
  if (!Number.isFinite(value)) return text;
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits));
}

function swingOf({ values }: Series): number {
  const numbers = values.map(([, it]) => Number(it)).filter(Number.isFinite);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  return (high - low) / (Math.abs(high) + Math.abs(low)) || 0;
}

/** A step with no sample has null, so that each value's place tells its time. */
function onOneLine(samples: Series['values'], asking: Asking) {
  const { step } = stepsOf(asking);
  const [first = 0] = samples[0] ?? [];
  const values: unknown[] = [];
  for (const [seconds, text] of samples)
    values[Math.round((seconds - first) / step)] = numberOf(text, BRIEF.digits);
  return { from: timestamp(first * 1000), step_seconds: step, values };
}
