import type { Interval } from '@inquest/contracts';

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
