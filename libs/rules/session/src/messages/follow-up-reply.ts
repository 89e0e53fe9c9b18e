import {
  QUOTA_SPENT,
  type RoundOutcome,
  type SessionReply,
} from '@inquest/contracts';
import { withoutThoughts } from '@inquest/rules/attempt';
import { inertLine, inertMarkdown, printable } from '@inquest/text';
import { paragraphs, refusalReply } from './replies';

export const NO_MODEL_FOR_FOLLOW_UP =
  'No model analysed that run, so none can answer a follow-up. Start a run with `/deep-planning --model NAME PROBLEM`.';

export function followUpReply(
  run_id: string,
  outcome: RoundOutcome,
): SessionReply {
  const answer =
    outcome.kind === 'replied' ? withoutThoughts(outcome.text) : '';
  if (outcome.kind !== 'replied' || !answer) {
    const cause =
      'message' in outcome
        ? inertLine(printable(outcome.message))
        : 'limit' in outcome && outcome.limit === 'daily_tokens'
          ? QUOTA_SPENT
          : SETBACKS[outcome.kind];
    const fault = `The follow-up got no answer. ${cause} Send it again to retry.`;
    return { ...refusalReply(fault), run_id };
  }
  const text = paragraphs(
    inertMarkdown(printable(answer)),
    outcome.cut_off ? '(Cut off at the output limit.)' : undefined,
    '_From a summary of the report. Not checked against the files._',
  );
  return { kind: 'answer', text, run_id };
}

const SETBACKS = {
  replied: 'The model replied with nothing.',
  over_budget: 'It did not fit its budget.',
  unknown: 'An executor died while its request was in flight.',
  cancelled: 'It was cancelled.',
};
