import type { AttemptEvent, Dated, ModelOutcome } from '@inquest/contracts';
import { mayCall, type Attempt, type SentRequest } from './state';

export const newAttempt = (id: string): Attempt => ({
  id,
  round: 0,
  cancelled: false,
  epoch: 0,
  claimed: false,
  intervals: [],
  requests: [],
  remarks: [],
});

export function evolveAttempt(
  attempt: Attempt,
  event: Dated<AttemptEvent>,
): Attempt {
  return seenAlive(
    apply(attempt, event),
    event.at,
    attempt.claimed && event.type !== 'AttemptClaimed',
  );
}

/** Each event of a claimed round is a sign of life. A lost claim's time ends at its last one. */
function seenAlive(attempt: Attempt, at: number, working: boolean): Attempt {
  const last = attempt.intervals.at(-1);
  if (!working || !last) return attempt;
  return {
    ...attempt,
    intervals: attempt.intervals.with(-1, { ...last, to: at }),
  };
}

function apply(attempt: Attempt, event: Dated<AttemptEvent>): Attempt {
  switch (event.type) {
    case 'AttemptRequested':
      return { ...attempt, spec: event.spec, terms: event.terms, round: 1 };
    case 'AttemptResumed': {
      const { round, terms, remark } = event;
      const remarks = remark
        ? [...attempt.remarks, { round, text: remark }]
        : attempt.remarks;
      return {
        ...attempt,
        round,
        terms,
        remarks,
        outcome: undefined,
        shortfall: undefined,
      };
    }
    case 'AttemptCancelled':
      return { ...attempt, cancelled: true };
    case 'AttemptClaimed': {
      const intervals = [
        ...attempt.intervals,
        { from: event.claimed_at, to: event.at },
      ];
      return { ...attempt, epoch: event.epoch, claimed: true, intervals };
    }
    case 'ToolsOffered':
      return { ...attempt, tools: event.tools };
    case 'PassagesRanked':
      return {
        ...attempt,
        passages: { artifacts: event.artifacts, map: event.map },
      };
    case 'ToolsRan':
      return amend(attempt, attempt.requests.at(-1)?.request_id, () => ({
        results: event.results,
      }));
    case 'ReservationFellShort':
      return { ...attempt, shortfall: event.shortfall };
    case 'RequestSending': {
      const sent: SentRequest = {
        request_id: event.request_id,
        round: attempt.round,
        hurried: event.hurried,
        status: 'in_flight',
        charge: { tokens: event.estimate_tokens, estimated: true },
        prices: attempt.terms?.model.prices,
        calls: [],
      };
      return {
        ...attempt,
        requests: [...attempt.requests, sent],
        shortfall: undefined,
      };
    }
    case 'RequestReturned':
      return amend(attempt, event.request_id, (sent) => ({
        status: 'returned',
        outcome: event.outcome,
        returned_at: event.at,
        charge: chargeFor(event.outcome, sent),
        // An upcast event cannot know that its request had no tools.
        calls: mayCall(attempt, sent) ? event.calls : [],
      }));
    case 'RequestAbandoned':
      return amend(attempt, event.request_id, () => ({ status: 'abandoned' }));
    case 'LateUsageReported':
      return amend(attempt, event.request_id, () => ({
        charge: { tokens: event.tokens, estimated: false },
      }));
    case 'RoundFinished':
      return { ...attempt, outcome: event.outcome, claimed: false };
  }
}

function amend(
  attempt: Attempt,
  request_id: string | undefined,
  change: (sent: SentRequest) => Partial<SentRequest>,
): Attempt {
  const requests = attempt.requests.map((sent) =>
    sent.request_id === request_id ? { ...sent, ...change(sent) } : sent,
  );
  return { ...attempt, requests };
}

/** Reported usage is the charge, even above the estimate. Unknown never means free. */
function chargeFor(
  outcome: ModelOutcome,
  sent: SentRequest,
): SentRequest['charge'] {
  const { usage } = outcome;
  if (usage)
    return {
      tokens: usage.input_tokens + usage.output_tokens,
      estimated: false,
    };
  return outcome.kind === 'fault' && outcome.unserved ? null : sent.charge;
}
