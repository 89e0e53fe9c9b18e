import type { Shift } from '@inquest/contracts';
import { printable } from '@inquest/text';
import { clockIn } from './steps';

interface Props {
  shift: Shift;
  onset: string;
  /** The time of a step. */
  chosen?: string;
  onChoose?: (time: string) => void;
}

// In percent, so that the plot stretches and its text does not.
const percent = (share: number) => `${100 * share}%`;

/** A bar from zero for each step. A step with no data has none, and one of zero has a sliver. */
export function ShiftPlot({ shift, onset, chosen, onChoose }: Props) {
  const { points } = shift.series;
  const unit = printable(shift.unit);
  const values = points.map(({ value }) => value ?? 0);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const depthOf = (value: number) => (high - value) / (high - low || 1);
  const split = points.filter(({ time }) => time < onset).length;
  const onset_x = percent(split / (points.length || 1));
  const clock = (time?: string) => clockIn(shift.series, time);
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
            <g
              key={time}
              className={onChoose && 'bar'}
              data-chosen={time === chosen}
              onClick={() => onChoose?.(time)}
            >
              <title>{`${clock(time)}: ${value} ${unit}`}</title>
              {/* A sliver is too thin to hit, so its whole column takes the click. */}
              <rect
                className="column"
                x={percent(index / points.length)}
                width={percent(1 / points.length)}
                height="100%"
              />
              <rect
                className={index < split ? 'before' : 'after'}
                x={percent((index + 0.15) / points.length)}
                width={percent(0.7 / points.length)}
                y={percent(depthOf(Math.max(value, 0)))}
                height={percent(
                  Math.max(Math.abs(depthOf(value) - depthOf(0)), 0.01),
                )}
              />
            </g>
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
