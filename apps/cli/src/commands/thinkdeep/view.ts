import type { StepResult } from '@inquest/contracts';
import { standingVerdict, stepPosition } from '@inquest/rules/investigation';
import {
  adviceLines,
  hypothesisLine,
  reviewLines,
} from '../../investigations/parts';
import { verdictLines } from '../../investigations/verdicts';
import { heading, section, spaced } from '../../terminal/layout';
import { markdown } from '../../terminal/markdown';
import { command, shortId } from '../../terminal/phrases';
import type { View } from '../../terminal/screen';

export const resultView: View<StepResult> = (
  { result, session_id, metadata },
  canvas,
) => {
  const { confidence, hypotheses, review, advice } = metadata;
  const id = shortId(session_id, canvas);
  return spaced([
    heading(`${stepPosition(metadata)} · ${confidence}`, canvas),
    markdown(result, canvas),
    section(
      'Hypotheses',
      hypotheses.flatMap((each) => {
        const verdict = standingVerdict(each);
        return [
          ...hypothesisLine(each, canvas),
          ...(verdict ? verdictLines(verdict, canvas) : []),
        ];
      }),
      canvas,
    ),
    review ? reviewLines(review, canvas) : [],
    // Without an analysis, the result is the advice.
    metadata.analysed ? adviceLines(advice, canvas) : [],
    [
      metadata.next_step_required
        ? `Next: ${command(canvas.paint, 'thinkdeep', '-c', id)} --step … --findings …`
        : `Write-up: ${command(canvas.paint, 'show', id, '--format', 'markdown')}`,
    ],
  ]);
};
