import {
  CONFIDENCE_LEVELS,
  confidenceRank,
  type InvestigationView,
  type StepView,
} from '@inquest/contracts';
import { evidenceFor } from '@inquest/rules/investigation';
import { abridge, counted, thousands } from '@inquest/text';
import {
  hang,
  narrow,
  prefix,
  section,
  spaced,
  table,
  unbroken,
  wrap,
} from '../terminal/layout';
import { markdown } from '../terminal/markdown';
import { ago, shortId } from '../terminal/phrases';
import type { Canvas, View } from '../terminal/screen';
import { status } from '../terminal/status';
import { adviceLines, hypothesisLine, reviewLines } from './parts';
import { verdictLines } from './verdicts';

const QUESTION_CHARACTERS = 300;
const SUMMARY_CHARACTERS = 400;
const INDENT = '   ';

export const stateView: View<InvestigationView> = (view, canvas) => {
  const { steps, hypotheses } = view;
  return spaced([
    header(view, canvas),
    section(
      'Steps',
      spaced(
        steps.map((step) => stepLines(step, step === steps.at(-1), canvas)),
      ),
      canvas,
    ),
    section(
      'Hypotheses',
      hypotheses.flatMap((each) => [
        ...hypothesisLine(each, canvas, evidenceFor(each)),
        ...each.verdicts.flatMap((verdict) => verdictLines(verdict, canvas)),
      ]),
      canvas,
    ),
    view.challenges
      .filter(({ phase }) => phase === 'running')
      .map(
        ({ run_id }) => `A challenge is under way: ${shortId(run_id, canvas)}`,
      ),
    section('Confidence', confidenceChart(view, canvas), canvas),
    adviceLines(view.advice, canvas),
  ]);
};

function header(view: InvestigationView, canvas: Canvas): string[] {
  const { paint } = canvas;
  const { forked_from, usage } = view;
  const about = usage.estimated_tokens > 0 ? 'about ' : '';
  const limit =
    usage.max_tokens === null ? '' : ` of ${thousands(usage.max_tokens)}`;
  const facts = [
    shortId(view.id, canvas),
    status(view.phase, paint),
    `version ${view.version}`,
    about + counted(usage.tokens, 'token') + limit,
    ...(forked_from
      ? [
          `forked from ${shortId(forked_from.id, canvas)} at step ${forked_from.at_step}`,
        ]
      : []),
  ];
  return [
    ...wrap(paint.bold(abridge(view.question, QUESTION_CHARACTERS)), canvas),
    ...wrap(facts.map(unbroken).join(' · '), canvas),
  ];
}

/** Only the latest step is shown in full. `--format markdown` has all of every step. */
function stepLines(
  step: StepView,
  isLatest: boolean,
  canvas: Canvas,
): string[] {
  const { bold, dim, red } = canvas.paint;
  const inner = narrow(canvas, INDENT.length);
  const brief = (text: string) =>
    isLatest ? text : abridge(text, SUMMARY_CHARACTERS);
  const facts = [
    ago(step.timestamp, Date.now()),
    step.confidence + (step.hypothesis_id ? ` in ${step.hypothesis_id}` : ''),
    ...(step.revision > 1 ? [`revision ${step.revision}`] : []),
    step.status === 'analysed' ? step.model : step.status.replace('_', ' '),
  ];
  const body = [
    ...wrap(dim(facts.join(' · ')), inner),
    ...(step.findings === step.step
      ? []
      : hang(dim('Found    '), brief(step.findings), inner)),
    ...(step.files_checked.length > 0
      ? hang(dim('Checked  '), step.files_checked.join(', '), inner)
      : []),
    ...step.issues_found.flatMap(({ severity, description }) =>
      hang(dim('Issue    '), `${severity}: ${description}`, inner),
    ),
    ...(step.error ? hang(red('Failed   '), step.error, inner) : []),
    ...(step.analysis ? analysisLines(step.analysis, isLatest, inner) : []),
    ...(step.review ? reviewLines(step.review, inner) : []),
  ];
  return [
    ...hang(bold(`${step.step_number}. `), bold(brief(step.step)), canvas),
    ...prefix(body, INDENT),
  ];
}

function analysisLines(
  text: string,
  isWhole: boolean,
  canvas: Canvas,
): string[] {
  const label = 'Analysis ';
  const shown = isWhole ? text : abridge(text, SUMMARY_CHARACTERS);
  return prefix(
    markdown(shown, narrow(canvas, label.length)),
    canvas.paint.dim(label),
  );
}

function confidenceChart(
  { confidence_history }: InvestigationView,
  canvas: Canvas,
): string[] {
  const { cyan, dim } = canvas.paint;
  const rows = confidence_history.map(
    ({ step_number, hypothesis_id, confidence, reviewer_confidence }) => {
      const filled = confidenceRank(confidence);
      return [
        `step ${step_number}`,
        hypothesis_id ?? '',
        cyan('█'.repeat(filled)) +
          dim('░'.repeat(CONFIDENCE_LEVELS.length - 1 - filled)),
        confidence +
          (reviewer_confidence
            ? dim(` (reviewer: ${reviewer_confidence})`)
            : ''),
      ];
    },
  );
  return table(rows, canvas);
}
