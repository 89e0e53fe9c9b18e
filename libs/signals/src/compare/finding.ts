import type { ShiftKind } from '@inquest/contracts';
import type { Periods } from './periods';

/** A shift as it is found. Only those that are shown get their numbers, series and examples. */
export interface Finding {
  service: string;
  kind: ShiftKind;
  /** From 0 to 1: how sure the shift is, and how far such a shift points at a cause. */
  weight: number;
  is_symptom: boolean;
  /** What changed, as the start of a sentence. */
  subject: string;
  /** The template of a line that reports a failure. */
  failure?: string;
  measure: Measure;
}

/** One number about some rows, which can be taken for a period or for each step of a plot. */
export interface Measure {
  periods: Periods;
  /** A table or a subquery with `source`, `line` and `time`. */
  from: string;
  where: string;
  /** Counts that let a reader judge the value. */
  counts: string;
  /** An aggregate. A rate may use the length of its period. */
  value(minutes: string): string;
  unit: string;
  /** Which rows make the best examples. */
  example: { where: string; order?: string };
}

/**
 * How unlikely it is that two counts come from one rate, as a G statistic. Chance alone gives more
 * than 11 once in a thousand times. `ratio` is how much more of a chance the second count had.
 */
export function surprise(before: number, after: number, ratio: number): number {
  const total = before + after;
  const term = (count: number, expected: number) =>
    count === 0 ? 0 : count * Math.log(count / expected);
  return (
    2 *
    (term(before, total / (1 + ratio)) +
      term(after, (total * ratio) / (1 + ratio)))
  );
}

/** The same for hits among a known number of tries. */
export const shareSurprise = (before: Share, after: Share): number => {
  const ratio = after.of / before.of;
  return (
    surprise(before.hits, after.hits, ratio) +
    surprise(before.of - before.hits, after.of - after.hits, ratio)
  );
};

export interface Share {
  hits: number;
  of: number;
}

/** Hundreds of templates are tested at once, so the bar is high. */
export const MIN_SURPRISE = 16;

/** Rises from 0 toward 1, and is a half at `half`. */
export const saturating = (amount: number, half: number): number =>
  amount / (amount + half);

export const SYMPTOM_WEIGHT = 0.3;
