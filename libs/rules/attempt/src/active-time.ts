import type { Interval } from '@inquest/contracts';
import { inFlight, type Attempt } from './state';

/** The length of the intervals' union: time that overlaps counts once. */
export function activeSeconds(intervals: readonly Interval[]): number {
  let total_ms = 0;
  let reached = -Infinity;
  for (const { from, to } of intervals.toSorted((a, b) => a.from - b.from)) {
    total_ms += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return total_ms / 1000;
}

/** The parts of the intervals that lie outside `lost`. */
export const without = (intervals: Interval[], lost: Interval): Interval[] =>
  intervals.flatMap(({ from, to }) =>
    lost.to <= from || to <= lost.from
      ? { from, to }
      : [
          { from, to: lost.from },
          { from: lost.to, to },
        ].filter((part) => part.from < part.to),
  );

/** The intervals of an attempt that holds a slot, with the last one lasting until then. */
export function lastingUntil(intervals: Interval[], to: number): Interval[] {
  const last = intervals.at(-1);
  return last ? intervals.with(-1, { ...last, to }) : intervals;
}

/**
 * The intervals of an attempt whose lease is live. Only a request in flight is known to be work:
 * any other silence may be an outage, and is counted once the journal has said.
 */
export const intervalsAt = (
  attempt: Attempt,
  now: number,
  stalls: Interval[] = [],
): Interval[] =>
  attempt.claimed && inFlight(attempt)
    ? stalls.reduce(without, lastingUntil(attempt.intervals, now))
    : attempt.intervals;
