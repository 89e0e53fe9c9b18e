import {
  MAX_CHALLENGED_HYPOTHESES,
  type ChallengeSpec,
} from '@inquest/contracts';
import { invalid, type Checked } from '@inquest/input';
import { abridge, cutToFit, oneLine } from '@inquest/text';
import { isAlive } from '../hypotheses';
import {
  noSuchInvestigation,
  openingQuestion,
  type Investigation,
} from '../state';
import { leadsOf } from './leads';
import { hypothesesOf } from './record';

const QUESTION_CHARACTERS = 4000;
const TITLE_CHARACTERS = 300;

/** The run gets the question, the live hypotheses, and what the steps found. */
export function challengeOf(
  investigation: Investigation,
): Checked<{ problem: string; challenge: ChallengeSpec }> {
  const { id, entries } = investigation;
  if (entries.length === 0) return { refusal: noSuchInvestigation(id) };
  const hypotheses = hypothesesOf(investigation)
    .filter(isAlive)
    .map(({ id, text }) => ({ id, text: oneLine(text) }));
  if (hypotheses.length === 0)
    return invalid(
      'id',
      `${id} has no live hypothesis to test. Add a step with --hypothesis first.`,
    );
  if (hypotheses.length > MAX_CHALLENGED_HYPOTHESES)
    return invalid(
      'id',
      `${id} has ${hypotheses.length} live hypotheses, and a challenge takes ${MAX_CHALLENGED_HYPOTHESES}. Rule some out with --refute first.`,
    );
  const task = `Test the hypotheses on: ${cutToFit(openingQuestion(investigation), QUESTION_CHARACTERS)}`;
  const title = abridge(task, TITLE_CHARACTERS);
  const problem = [
    task,
    ...hypotheses.map(({ id, text }) => `${id}: ${text}`),
    ...leadsOf(investigation),
  ].join('\n\n');
  return {
    value: { problem, challenge: { investigation_id: id, title, hypotheses } },
  };
}
