import type { StepResult } from '@inquest/contracts';
import {
  adviceLines,
  hypothesisLine,
  reviewLines,
} from '../../investigations/parts';
import { heading, section, spaced } from '../../terminal/layout';
import { markdown } from '../../terminal/markdown';
import { command, shortId } from '../../terminal/phrases';
import type { View } from '../../terminal/screen';

export const resultView: View<StepResult> = (
  { result, session_id, metadata },
  canvas,
) => {
  const { step_number, total_steps, confidence, hypotheses, review, advice } =
    metadata;
  const next = command(
    canvas.paint,
    'thinkdeep',
    '-c',
    shortId(session_id, canvas),
  );
  return spaced([
    heading(`Step ${step_number} of ${total_steps} · ${confidence}`, canvas),
    markdown(result, canvas),
    section(
      'Hypotheses',
      hypotheses.flatMap((each) => hypothesisLine(each, canvas)),
      canvas,
    ),
    review ? reviewLines(review, canvas) : [],
    // Without an analysis, the result is the advice.
    metadata.analysed ? adviceLines(advice, canvas) : [],
    metadata.next_step_required ? [`Next: ${next} --step … --findings …`] : [],
  ]);
};
