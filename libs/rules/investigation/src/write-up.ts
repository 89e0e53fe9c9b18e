import type {
  Evidence,
  HypothesisView,
  InvestigationView,
  StepReviewView,
  StepView,
} from '@inquest/contracts';
import {
  abridge,
  bullets,
  codeSpan,
  counted,
  inertLine,
  inertMarkdown,
  markdownTable,
  printable,
} from '@inquest/text';
import {
  evidenceInShort,
  standingVerdict,
  verdictBlocks,
} from './challenge/wording';

const TITLE_CHARACTERS = 120;
const FINDINGS_CHARACTERS = 400;

const blocks = (...items: (string | false | null | undefined)[]) =>
  items.filter(Boolean).join('\n\n');

const stepList = (numbers: readonly number[]) =>
  `${numbers.length === 1 ? 'step' : 'steps'} ${numbers.join(', ')}`;

/** What there is to say of a hypothesis besides its text and status, as plain text. */
export function evidenceFor(hypothesis: HypothesisView): string {
  const { author, revises, steps_for, steps_against, contradicted } =
    hypothesis;
  return [
    author === 'model' && 'proposed by the model',
    revises && `revises ${revises}`,
    steps_for.length > 0 && `for: ${stepList(steps_for)}`,
    steps_against.length > 0 && `against: ${stepList(steps_against)}`,
    contradicted && 'contradiction still open',
  ]
    .filter(Boolean)
    .join('; ');
}

/** Who reviewed and with what outcome, as plain text. */
export function reviewHeadline(review: StepReviewView): string {
  const { model, same_model, status, confidence, agreement } = review;
  const verdict = [confidence ?? status.replace('_', ' '), agreement].filter(
    Boolean,
  );
  return `Review by ${model}${same_model ? ' (the same model, in a fresh context)' : ''}: ${verdict.join(', ')}`;
}

/** An investigation as Markdown that can be pasted into a postmortem. */
export function writeUp(view: InvestigationView): string {
  const { steps, hypotheses, advice, forked_from } = view;
  const held = hypotheses.find(({ id }) => id === view.hypothesis_id);
  const refuted = hypotheses.filter(({ status }) => status === 'refuted');
  const open = [...advice.reasons, ...advice.notes];
  const issues = steps.flatMap(({ issues_found, step_number }) =>
    issues_found.map(({ severity, description }) =>
      inertLine(`${severity}: ${description} (step ${step_number})`),
    ),
  );
  const origin = forked_from
    ? `, forked from ${codeSpan(forked_from.id)} at step ${forked_from.at_step}`
    : '';
  return printable(
    blocks(
      `# ${inertLine(abridge(view.question, TITLE_CHARACTERS))}`,
      `Investigation ${codeSpan(view.id)}${origin}: ${counted(steps.length, 'step')}, ${view.phase}.`,
      view.phase === 'concluded' ? '## Conclusion' : '## Where it stands',
      held
        ? `${inertLine(held.text)} (${held.id}, confidence ${codeSpan(view.confidence)})`
        : 'No hypothesis is held.',
      held && grounds(held, 'supports', steps),
      open.length > 0 && `Still open:\n\n${bullets(open.map(inertLine))}`,
      refuted.length > 0 && '## Ruled out',
      ...refuted.flatMap((each) => [
        `${inertLine(each.text)} (${each.id})`,
        grounds(each, 'contradicts', steps),
      ]),
      hypotheses.length > 0 &&
        `## Hypotheses\n\n${hypothesisTable(hypotheses)}`,
      ...verdictBlocks(hypotheses),
      issues.length > 0 && `## Issues found\n\n${bullets(issues)}`,
      '## Timeline',
      ...steps.map(stepSection),
    ),
  );
}

/** What the steps found on one side of a hypothesis, and then what a challenge did. */
function grounds(
  hypothesis: HypothesisView,
  side: Evidence['stance'],
  steps: readonly StepView[],
): string {
  const numbers =
    side === 'supports' ? hypothesis.steps_for : hypothesis.steps_against;
  const { evidence = [] } = standingVerdict(hypothesis) ?? {};
  return bullets([
    ...steps
      .filter(({ step_number }) => numbers.includes(step_number))
      .map(
        ({ step_number, findings }) =>
          `Step ${step_number}: ${inertLine(abridge(findings, FINDINGS_CHARACTERS))}`,
      ),
    ...evidence.filter(({ stance }) => stance === side).map(evidenceInShort),
  ]);
}

function hypothesisTable(hypotheses: readonly HypothesisView[]): string {
  // A bar ends a cell even inside a code span.
  const cell = (text: string) => inertLine(text).replace(/(?<!\\)\|/g, '\\|');
  const rows = hypotheses.map((each) => [
    each.id,
    cell(each.text),
    each.status,
    evidenceFor(each),
  ]);
  return markdownTable(['Id', 'Hypothesis', 'Fate', 'Evidence'], rows);
}

function stepSection(step: StepView): string {
  const { review, analysis, files_checked, hypothesis_id } = step;
  const time = `${step.timestamp.slice(0, 16).replace('T', ' ')} UTC`;
  return blocks(
    `### Step ${step.step_number}: ${inertLine(abridge(step.step, TITLE_CHARACTERS))}`,
    `${time}. Confidence ${codeSpan(step.confidence)}${hypothesis_id ? ` in ${hypothesis_id}` : ''}.`,
    step.step.length > TITLE_CHARACTERS && inertMarkdown(step.step),
    step.findings !== step.step && inertMarkdown(step.findings),
    files_checked.length > 0 &&
      `Checked: ${files_checked.map(codeSpan).join(', ')}`,
    analysis &&
      `Analysis by ${inertLine(step.model ?? '')}:\n\n${inertMarkdown(analysis).replace(/^/gm, '> ')}`,
    review && inertLine(`${reviewHeadline(review)}. ${review.reason}`),
    review &&
      bullets(
        review.blind_spots.map((spot) => `Blind spot: ${inertLine(spot)}`),
      ),
  );
}
