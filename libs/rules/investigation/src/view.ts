import type {
  Advice,
  InvestigationView,
  StepEntry,
  StepFacts,
  StepResult,
  StepView,
} from '@inquest/contracts';
import type { Checked } from '@inquest/input';
import { present } from '@inquest/prelude';
import { addSpend, NO_SPEND } from '@inquest/rules/attempt';
import { bullets, timestamp } from '@inquest/text';
import { advise, filesChecked, relevantFiles } from './advice';
import { hypothesesOf } from './challenge/record';
import {
  currentEntries,
  investigationPhase,
  openingQuestion,
  through,
  type Investigation,
} from './state';

function survey(investigation: Investigation) {
  const steps = currentEntries(investigation).map(({ step }) => step);
  const hypotheses = hypothesesOf(investigation);
  return {
    hypotheses,
    files_checked: filesChecked(steps),
    relevant_files: relevantFiles(steps),
    advice: advise(steps, hypotheses),
  };
}

function stepFacts({
  step,
  recorded_at,
  analysis,
  review,
  spend,
}: StepEntry): StepFacts {
  const warnings = [
    ...step.warnings,
    ...(analysis?.warnings ?? []),
    ...(analysis?.outcome?.status === 'replied'
      ? analysis.outcome.warnings
      : []),
    ...(review?.warnings ?? []),
  ];
  return {
    step_number: step.step_number,
    revision: step.revision,
    total_steps: step.total_steps,
    next_step_required: step.next_step_required,
    confidence: step.confidence,
    findings: step.findings,
    relevant_context: step.relevant_context,
    issues_found: step.issues_found,
    timestamp: timestamp(recorded_at),
    review: review?.outcome
      ? {
          ...review.outcome,
          same_model: review.model.name === analysis?.model.name,
        }
      : null,
    usage: spend,
    warnings: [...new Set(warnings)],
  };
}

export function adviceText({
  ready_to_conclude,
  reasons,
  notes,
}: Advice): string {
  const verdict = ready_to_conclude
    ? 'Ready to conclude.'
    : `Not ready to conclude:\n\n${bullets(reasons)}`;
  return [verdict, ...notes].join('\n\n');
}

/** The answer to a step that has settled: its result, or why it has none. */
export function stepResult(
  investigation: Investigation,
  entry: StepEntry,
): Checked<StepResult> {
  const { id: session_id } = investigation;
  const { step, analysis } = entry;
  const outcome = analysis?.outcome;
  if (!analysis || outcome?.status !== 'replied') {
    const { code = 'model_failed', message = 'No model was asked.' } =
      outcome?.status === 'failed' ? outcome : {};
    const kept = `Step ${step.step_number} is kept in ${session_id}: send it there again to retry, or go on with the next.`;
    return { refusal: { code, message: `${message} ${kept}`, session_id } };
  }
  const { hypotheses, ...surveyed } = survey(through(investigation, entry));
  const { connection, thinking_mode, metered } = analysis.model;
  const metadata: StepResult['metadata'] = {
    provider: connection,
    model: outcome.model,
    thinking_mode,
    analysed: metered,
    ...stepFacts(entry),
    hypothesis:
      hypotheses.find(({ id }) => id === step.hypothesis_id)?.text ?? null,
    hypotheses: hypotheses.map(
      ({ id, text, status, confidence, verdicts }) => ({
        id,
        text,
        status,
        confidence,
        verdicts,
      }),
    ),
    relevant_files_this_step: step.relevant_files,
    ...surveyed,
  };
  const result = metered
    ? outcome.text
    : `${outcome.text}\n\n${adviceText(surveyed.advice)}`;
  return { value: { result, session_id, metadata } };
}

function statusOf({ analysis }: StepEntry): StepView['status'] {
  if (!analysis) return 'not_analysed';
  if (!analysis.outcome) return 'analysing';
  if (analysis.outcome.status === 'failed') return 'failed';
  return analysis.model.metered ? 'analysed' : 'not_analysed';
}

function stepView(entry: StepEntry): StepView {
  const { step, analysis } = entry;
  const outcome = analysis?.outcome;
  return {
    step: step.step,
    ...stepFacts(entry),
    hypothesis_id: step.hypothesis_id,
    files_checked: filesChecked([step]),
    relevant_files: step.relevant_files,
    status: statusOf(entry),
    model: analysis?.model.name ?? null,
    analysis:
      analysis?.model.metered && outcome?.status === 'replied'
        ? outcome.text
        : null,
    error: outcome?.status === 'failed' ? outcome.message : null,
  };
}

const workspaceOf = ({ entries, challenges }: Investigation) =>
  entries.findLast(({ step }) => step.workspace_id)?.step.workspace_id ??
  challenges.at(-1)?.workspace_id;

export function investigationView(
  investigation: Investigation,
  version: number,
): InvestigationView {
  const steps = currentEntries(investigation).map(stepView);
  const { hypothesis_id = null, confidence = 'exploring' } = steps.at(-1) ?? {};
  const spend = investigation.entries
    .map((entry) => entry.spend)
    .reduce(addSpend, NO_SPEND);
  return {
    id: investigation.id,
    version,
    question: openingQuestion(investigation),
    phase: investigationPhase(investigation),
    created_at: timestamp(present(investigation.created_at, 'the start')),
    updated_at: timestamp(present(investigation.updated_at, 'the last event')),
    forked_from: investigation.forked_from ?? null,
    workspace_id: workspaceOf(investigation) ?? null,
    hypothesis_id,
    confidence,
    confidence_history: steps.map(
      ({ step_number, hypothesis_id, confidence, review }) => ({
        step_number,
        hypothesis_id,
        confidence,
        reviewer_confidence: review?.confidence ?? null,
      }),
    ),
    ...survey(investigation),
    challenges: investigation.challenges.map(({ outcome, ...challenge }) => ({
      ...challenge,
      phase: outcome?.phase ?? 'running',
    })),
    usage: { ...spend, max_tokens: investigation.max_tokens ?? null },
    steps,
  };
}
