import type { Shift } from '@inquest/contracts';

const BARS = '▁▂▃▄▅▆▇█';
export const ONSET_MARK = '┃';

/** A series as bars from zero, split at the onset. A step with no data is a space. */
export function plot(
  { points }: Shift['series'],
  onset: string,
): [before: string, after: string] {
  const highest = Math.max(...points.map(({ value }) => value ?? 0)) || 1;
  const barOf = (value: number | null) =>
    value === null
      ? ' '
      : BARS.charAt(
          Math.round((Math.max(value, 0) / highest) * (BARS.length - 1)),
        );
  const bars = points.map(({ value }) => barOf(value)).join('');
  const split = points.filter(({ time }) => time < onset).length;
  return [bars.slice(0, split), bars.slice(split)];
}
