import type { Shift } from '@inquest/contracts';
import { printable } from '@inquest/text';

// In percent, so that the plot stretches and its text does not.
const percent = (share: number) => `${100 * share}%`;

/** A bar from zero for each step. A step with no data has none, and one of zero has a sliver. */
export function ShiftPlot({ shift, onset }: { shift: Shift; onset: string }) {
  const { points, step_seconds } = shift.series;
  const unit = printable(shift.unit);
  const values = points.map(({ value }) => value ?? 0);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const depthOf = (value: number) => (high - value) / (high - low || 1);
  const split = points.filter(({ time }) => time < onset).length;
  const onset_x = percent(split / (points.length || 1));
  const spansDays = points.length * step_seconds > 86_400;
  const clock = (time = '') =>
    spansDays ? time.slice(5, 16).replace('T', ' ') : time.slice(11, 19);
  const [first, last] = [clock(points[0]?.time), clock(points.at(-1)?.time)];

  return (
    <svg
      className="shift-plot"
      role="img"
      aria-label={`From ${first} to ${last} UTC, with the onset at ${clock(onset)}. The highest value is ${high} ${unit}.`}
    >
      <line className="grid" x2="100%" />
      {points.map(
        ({ time, value }, index) =>
          value !== null && (
            <rect
              key={time}
              className={index < split ? 'before' : 'after'}
              x={percent((index + 0.15) / points.length)}
              width={percent(0.7 / points.length)}
              y={percent(depthOf(Math.max(value, 0)))}
              height={percent(
                Math.max(Math.abs(depthOf(value) - depthOf(0)), 0.01),
              )}
            >
              <title>{`${clock(time)}: ${value} ${unit}`}</title>
            </rect>
          ),
      )}
      <line className="onset" x1={onset_x} x2={onset_x} y1={-16} y2="100%" />
      <text className="onset-label" x={onset_x} dx={5} y={-6}>
        Onset
      </text>
      <text y={-6}>
        {high} {unit}
      </text>
      <text y="100%" dy={16}>
        {first}
      </text>
      <text x="100%" y="100%" dy={16} textAnchor="end">
        {last} UTC
      </text>
    </svg>
  );
}
