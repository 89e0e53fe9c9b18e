import {
  CONFIDENCE_LEVELS,
  confidenceRank,
  type Confidence,
  type InvestigationView,
} from '@inquest/contracts';
import { sentenceCase } from '../text/words';

type History = InvestigationView['confidence_history'];

const MOST_STEP_LABELS = 10;

// In percent, so that the plot stretches and its text does not.
const yOf = (level: Confidence) =>
  `${100 - (100 * confidenceRank(level)) / (CONFIDENCE_LEVELS.length - 1)}%`;

export function ConfidenceChart({ history }: { history: History }) {
  const xOf = (index: number) => `${(100 * (index + 0.5)) / history.length}%`;
  const pointsOf = (field: 'confidence' | 'reviewer_confidence') =>
    history.flatMap((entry, index) => {
      const level = entry[field];
      return level ? [{ x: xOf(index), y: yOf(level) }] : [];
    });
  const stride = Math.ceil(history.length / MOST_STEP_LABELS);

  return (
    <section className="card padded stack" aria-label="Confidence">
      <div className="row">
        <h2>Confidence</h2>
        <span className="legend caller push">Caller</span>
        <span className="legend reviewer">Reviewer</span>
      </div>
      <svg className="chart" role="img" aria-label={inWords(history)}>
        {CONFIDENCE_LEVELS.map((level) => (
          <g key={level}>
            <line className="grid" x2="100%" y1={yOf(level)} y2={yOf(level)} />
            <text x={-10} y={yOf(level)} dy={4} textAnchor="end">
              {sentenceCase(level)}
            </text>
          </g>
        ))}
        {history.map(
          ({ step_number }, index) =>
            index % stride === 0 && (
              <text
                key={index}
                x={xOf(index)}
                y="100%"
                dy={24}
                textAnchor="middle"
              >
                {step_number}
              </text>
            ),
        )}
        <text x={-10} y="100%" dy={24} textAnchor="end">
          Step
        </text>
        <Series
          name="reviewer"
          radius={7}
          points={pointsOf('reviewer_confidence')}
        />
        <Series name="caller" radius={4} points={pointsOf('confidence')} />
      </svg>
    </section>
  );
}

interface SeriesProps {
  name: string;
  radius: number;
  points: { x: string; y: string }[];
}

const Series = ({ name, radius, points }: SeriesProps) => (
  <g className={`series ${name}`}>
    {points.slice(1).map(({ x, y }, index) => (
      <line key={x} x1={points[index]?.x} y1={points[index]?.y} x2={x} y2={y} />
    ))}
    {points.map(({ x, y }) => (
      <circle key={x} cx={x} cy={y} r={radius} />
    ))}
  </g>
);

const inWords = (history: History) =>
  history
    .map(({ step_number, confidence, reviewer_confidence }) => {
      const review = reviewer_confidence
        ? `, reviewer ${reviewer_confidence}`
        : '';
      return `Step ${step_number}: caller ${confidence}${review}.`;
    })
    .join(' ')
    .replaceAll('_', ' ');
