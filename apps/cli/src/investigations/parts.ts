import type {
  Advice,
  HypothesisView,
  StepReviewView,
} from '@inquest/contracts';
import { reviewHeadline } from '@inquest/rules/investigation';
import { pad } from '../terminal/columns';
import { hang, wrap } from '../terminal/layout';
import type { Canvas } from '../terminal/screen';
import { status } from '../terminal/status';

const ID_COLUMNS = 5;
const STATUS_COLUMNS = 14;

/** `note` goes under the text. */
export function hypothesisLine(
  hypothesis: Pick<HypothesisView, 'id' | 'status' | 'text'>,
  canvas: Canvas,
  note = '',
): string[] {
  const { paint } = canvas;
  const label =
    pad(paint.bold(hypothesis.id), ID_COLUMNS) +
    pad(status(hypothesis.status, paint), STATUS_COLUMNS);
  return hang(
    label,
    hypothesis.text + (note && `\n${paint.dim(note)}`),
    canvas,
  );
}

export const reviewLines = (
  review: StepReviewView,
  canvas: Canvas,
): string[] => [
  ...wrap(canvas.paint.bold(reviewHeadline(review)), canvas),
  ...(review.reason ? wrap(review.reason, canvas) : []),
  ...review.blind_spots.flatMap((spot) =>
    hang('• ', `Blind spot: ${spot}`, canvas),
  ),
];

export const adviceLines = (
  { ready_to_conclude, reasons, notes }: Advice,
  canvas: Canvas,
): string[] => [
  ready_to_conclude
    ? canvas.paint.green('✓ Ready to conclude')
    : canvas.paint.yellow('Not ready to conclude'),
  ...[...reasons, ...notes].flatMap((line) => hang('• ', line, canvas)),
];
