import type { InvestigationView, VerdictView } from '@inquest/contracts';
import { placeOf } from '@inquest/rules/evidence';
import { evidenceLabel, verdictLabel } from '@inquest/rules/investigation';
import {
  hang,
  narrow,
  prefix,
  section,
  spaced,
  wrap,
} from '../terminal/layout';
import { shortId } from '../terminal/phrases';
import type { Canvas, View } from '../terminal/screen';
import { adviceLines, hypothesisLine } from './parts';

const INDENT = '     ';

/** To go under the line of its hypothesis. */
export function verdictLines(verdict: VerdictView, canvas: Canvas): string[] {
  const { bold, dim, green, red } = canvas.paint;
  const inner = narrow(canvas, INDENT.length);
  const lines = [
    ...wrap(
      `${bold(`Challenge: ${verdictLabel(verdict)}`)} ${dim(`· ${shortId(verdict.run_id, canvas)}`)}`,
      inner,
    ),
    ...verdict.evidence.flatMap((each) =>
      hang(
        (each.stance === 'supports' ? green : red)(`${evidenceLabel(each)}: `),
        `${each.text}\n${dim(each.citations.map(placeOf).join(', '))}`,
        inner,
      ),
    ),
    ...verdict.gaps.flatMap((gap) => hang(dim('Unresolved: '), gap, inner)),
  ];
  return prefix(lines, INDENT);
}

/** What one run's verdicts are, and the advice with them. */
export const challengeView =
  (run_id: string): View<InvestigationView> =>
  ({ hypotheses, advice }, canvas) => {
    const judged = hypotheses.flatMap((hypothesis) =>
      hypothesis.verdicts
        .filter((verdict) => verdict.run_id === run_id)
        .map((verdict) => [
          ...hypothesisLine(hypothesis, canvas),
          ...verdictLines(verdict, canvas),
        ]),
    );
    return [
      '',
      ...spaced([
        section('Verdicts', spaced(judged), canvas),
        adviceLines(advice, canvas),
      ]),
    ];
  };
