import type {
  Dated,
  InvestigationEvent,
  StepEntry,
  StepRef,
} from '@inquest/contracts';
import { addSpend, NO_SPEND } from '@inquest/rules/attempt';
import { isEntry, type Investigation } from './state';

export function evolveInvestigation(
  before: Investigation,
  event: Dated<InvestigationEvent>,
): Investigation {
  const { created_at = event.at } = before;
  return {
    ...before,
    created_at,
    updated_at: event.at,
    ...changes(before, event),
  };
}

function changes(
  { entries, hypotheses, challenges, attempt_count }: Investigation,
  event: Dated<InvestigationEvent>,
): Partial<Investigation> {
  const amend = (
    ref: StepRef,
    change: (entry: StepEntry) => Partial<StepEntry>,
  ) =>
    entries.map((entry) =>
      isEntry(entry, ref) ? { ...entry, ...change(entry) } : entry,
    );

  switch (event.type) {
    case 'InvestigationForked':
      return {
        forked_from: { id: event.source_id, at_step: event.at_step },
        entries: event.entries,
        hypotheses: event.hypotheses,
        challenges: event.challenges ?? [],
      };
    case 'ChallengeStarted': {
      const { type, at, ...challenge } = event;
      return { challenges: [...challenges, challenge] };
    }
    case 'ChallengeFinished': {
      const { run_id, phase, verdicts } = event;
      const outcome = { phase, verdicts, entry_count: entries.length };
      return {
        challenges: challenges.map((each) =>
          each.run_id === run_id ? { ...each, outcome } : each,
        ),
      };
    }
    case 'TokenLimitSet':
      return { max_tokens: event.max_tokens };
    case 'HypothesisStated': {
      const { type, at, ...hypothesis } = event;
      return { hypotheses: [...hypotheses, hypothesis] };
    }
    case 'StepRecorded': {
      const { type, at, ...step } = event;
      return {
        entries: [...entries, { step, recorded_at: at, spend: NO_SPEND }],
      };
    }
    case 'AnalysisRequested':
    case 'ReviewRequested': {
      const { attempt_id, model, warnings } = event;
      const task = event.type === 'ReviewRequested' ? 'review' : 'analysis';
      return {
        attempt_count: attempt_count + 1,
        entries: amend(event, () => ({
          [task]: { attempt_id, model, warnings },
        })),
      };
    }
    case 'AnalysisFinished':
    case 'ReviewFinished': {
      const task = event.type === 'ReviewFinished' ? 'review' : 'analysis';
      return {
        entries: amend(event, (entry) => ({
          [task]: { ...entry[task], outcome: event.outcome },
          spend: addSpend(entry.spend, event.spend),
        })),
      };
    }
  }
}
