import type { AttemptEvent, Dated, ModelOutcome } from '@inquest/contracts';
import { lastingUntil, without } from './active-time';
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
    attempt.claimed &&
      event.type !== 'AttemptClaimed' &&
      event.type !== 'AttemptWaiting',
  );
}

/** Each event of a claimed round is a sign of life. A lost claim's time ends at its last one. */
function seenAlive(attempt: Attempt, at: number, working: boolean): Attempt {
  return working
    ? { ...attempt, intervals: lastingUntil(attempt.intervals, at) }
    : attempt;
}

const doneWaiting = ({ wait: _, ...attempt }: Attempt): Attempt => attempt;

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
        ...doneWaiting(attempt),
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
        passages: {
          artifacts: event.artifacts,
          map: event.map,
          ...(event.skipped && { skipped: event.skipped }),
        },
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
    case 'RequestReturned': {
      const { outcome } = event;
      const is_reply = outcome.kind === 'reply';
      // The last sign of life was the sending.
      const sent_at = attempt.intervals.at(-1)?.to;
      return amend(
        is_reply ? doneWaiting(attempt) : attempt,
        event.request_id,
        (sent) => ({
          ...(!is_reply && outcome.unserved && { unserved_since: sent_at }),
          status: 'returned',
          outcome: event.outcome,
          returned_at: event.at,
          charge: chargeFor(event.outcome, sent),
          // An upcast event cannot know that its request had no tools.
          calls: mayCall(attempt, sent) ? event.calls : [],
        }),
      );
    }
    case 'AttemptWaiting': {
      const { at, until, message } = event;
      const { since = at, times = 0 } = attempt.wait ?? {};
      const from = attempt.requests.at(-1)?.unserved_since;
      return {
        ...attempt,
        claimed: false,
        intervals:
          from === undefined
            ? attempt.intervals
            : without(attempt.intervals, { from, to: at }),
        wait: { since, until, message, times: times + 1 },
      };
    }
    case 'TimeLost': {
      const { at } = event;
      const worked = without(lastingUntil(attempt.intervals, at), event);
      return { ...attempt, intervals: [...worked, { from: at, to: at }] };
    }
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
