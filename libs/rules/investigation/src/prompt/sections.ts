import {
  byteLength,
  type AttemptSpec,
  type HypothesisView,
  type RecordedStep,
  type StepEntry,
  type StepFile,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { abridge, bullets, cutToFit } from '@inquest/text';
import { isAlive } from '../hypotheses';
import { stepPosition } from '../position';

export type Part = AttemptSpec['parts'][number];

/** A reviewer is shown nothing that gives away the caller's confidence, the analyses included. */
export type Task = 'analysis' | 'review';

const BRIEF_CHARACTERS = 150;
const QUESTION_CHARACTERS = 4000;
const REFUTED_CHARACTERS = 300;
const MAX_SUPERSEDED_SHOWN = 5;

/** As a request is measured: as JSON, with the escaped blank line that follows each part. */
export const bytesOf = (parts: readonly Part[]): number =>
  sum(parts, (part) => byteLength(JSON.stringify([part].flat().join(''))) + 2);

const lines = (...items: (string | false | null | undefined)[]) =>
  items.filter(Boolean).join('\n');

const listed = (label: string, items: readonly (string | number)[]) =>
  items.length > 0 && `${label}: ${items.join(', ')}`;

/** In pieces, so that the content is the very text that the step's event holds. */
export const filePart = ({ path, content }: StepFile): Part => [
  `--- File: ${path} ---\n`,
  content,
  `${content.endsWith('\n') ? '' : '\n'}--- End of ${path} ---`,
];

export const questionPart = (question: string): string =>
  `# The opening question\n\n${cutToFit(question, QUESTION_CHARACTERS)}`;

export function hypothesesPart(
  hypotheses: readonly HypothesisView[],
  task: Task,
): string {
  const hidden = new Set(
    hypotheses
      .filter(({ status }) => status === 'superseded')
      .slice(0, -MAX_SUPERSEDED_SHOWN),
  );
  const items = hypotheses
    .filter((hypothesis) => !hidden.has(hypothesis))
    .map((hypothesis) => {
      const { id, text, status, revises, steps_against } = hypothesis;
      const facts = [
        task === 'review' && status === 'validated' ? 'active' : status,
        revises && `revises ${revises}`,
        listed('steps against', steps_against),
      ];
      const said = isAlive(hypothesis)
        ? text
        : abridge(text, REFUTED_CHARACTERS);
      return `${id} (${facts.filter(Boolean).join('; ')}): ${said}`;
    });
  return `# Hypotheses\n\n${bullets(items) || 'None yet.'}`;
}

function report(step: RecordedStep, task: Task, isOpening: boolean): string {
  const isShownAbove = isOpening && step.step.length <= QUESTION_CHARACTERS;
  return lines(
    `Looks into: ${isShownAbove ? 'the opening question' : step.step}`,
    step.problem_context && `Background: ${step.problem_context}`,
    step.findings !== step.step && `Findings: ${step.findings}`,
    `Hypothesis held: ${step.hypothesis_id ?? 'none'}`,
    task === 'analysis' && `Confidence: ${step.confidence}`,
    listed('Supports', step.supports),
    listed('Contradicts', step.contradicts),
    listed('Rules out', step.refutes),
    listed('Focus on', step.focus_areas),
    listed('Functions involved', step.relevant_context),
    listed('Relevant files (names only)', step.relevant_files),
    ...step.issues_found.map(
      ({ severity, description }) => `Issue (${severity}): ${description}`,
    ),
  );
}

export function thisStepPart(
  step: RecordedStep,
  task: Task,
  isOpening: boolean,
  thinking_mode: string,
): string {
  return lines(
    `# This step\n`,
    `${stepPosition(step)}.`,
    task === 'analysis' &&
      (step.next_step_required
        ? 'More steps follow.'
        : 'It concludes the investigation.'),
    `Thinking mode: ${thinking_mode}`,
    report(step, task, isOpening),
  );
}

export function earlierStepPart(
  { step, analysis }: StepEntry,
  task: Task,
  isOpening: boolean,
): string {
  const outcome =
    task === 'analysis' && analysis?.model.metered
      ? analysis.outcome
      : undefined;
  return lines(
    `## Step ${step.step_number}\n`,
    report(step, task, isOpening),
    outcome?.status === 'replied' && `\nThe analysis of it:\n${outcome.text}`,
  );
}

export function briefStepPart({ step }: StepEntry, task: Task): string {
  const level = task === 'analysis' ? `, ${step.confidence}` : '';
  const start = step.findings
    .slice(0, BRIEF_CHARACTERS)
    .replace(/\p{Cs}$/u, '');
  return `## Step ${step.step_number} (shortened${level})\n\n${start}`;
}
