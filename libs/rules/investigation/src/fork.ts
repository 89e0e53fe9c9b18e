import type { InvestigationCommand } from '@inquest/contracts';
import { invalid, type Checked } from '@inquest/input';
import { NO_SPEND } from '@inquest/rules/attempt';
import { challengesForFork } from './challenge/record';
import { mentionedIn } from './hypotheses';
import {
  currentEntries,
  noSuchInvestigation,
  type Investigation,
} from './state';

/** The command that makes a copy of the steps up to this one. The copy has paid for nothing. */
export function forkOf(
  source: Investigation,
  at_step: number,
): Checked<InvestigationCommand> {
  const current = currentEntries(source);
  if (current.length === 0) return { refusal: noSuchInvestigation(source.id) };
  if (!current.some(({ step }) => step.step_number === at_step)) {
    const [first, last] = [current[0], current.at(-1)].map(
      (entry) => entry?.step.step_number,
    );
    return invalid(
      'at_step',
      `There is no step ${at_step} to fork at. The steps run from ${first} to ${last}.`,
    );
  }
  const kept = current.filter(({ step }) => step.step_number <= at_step);
  const entries = kept.map(({ step, recorded_at, analysis, review }) => ({
    step,
    recorded_at,
    // A reply that is still on its way goes to the original alone.
    analysis: analysis?.outcome && analysis,
    review: review?.outcome && review,
    spend: NO_SPEND,
  }));
  const hypotheses = mentionedIn(entries, source.hypotheses);
  return {
    value: {
      type: 'ForkInvestigation',
      source_id: source.id,
      at_step,
      entries,
      hypotheses,
      challenges: challengesForFork(source, at_step, kept),
    },
  };
}
