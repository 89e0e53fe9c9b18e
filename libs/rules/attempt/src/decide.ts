import type {
  AttemptCommand,
  AttemptEvent,
  RoundOutcome,
  SlotClaim,
  Variant,
} from '@inquest/contracts';
import { emit, refuse, unchanged, type Decision } from '@inquest/rules/decider';
import { lastingUntil } from './active-time';
import { withinAllowance } from './artifact-share';
import { callsOf } from './replies/tool-calls';
import {
  honours,
  inFlight,
  isOpen,
  mayCall,
  nextRequestId,
  type Attempt,
} from './state';

type Work = Extract<AttemptCommand, { claim: SlotClaim }>;

export function decideAttempt(
  attempt: Attempt,
  command: AttemptCommand,
): Decision<AttemptEvent> {
  switch (command.type) {
    case 'RequestAttempt':
      return attempt.round > 0
        ? unchanged
        : open(attempt, { ...command, type: 'AttemptRequested' });
    case 'ResumeAttempt':
      if (!attempt.outcome || command.round !== attempt.round + 1)
        return unchanged;
      return open(attempt, { ...command, type: 'AttemptResumed' });
    case 'CancelAttempt':
      if (attempt.cancelled) return unchanged;
      return emit(
        { type: 'AttemptCancelled' },
        ...(isOpen(attempt) ? finish(attempt, { kind: 'cancelled' }) : []),
      );
    default:
      return honours(attempt, command.claim)
        ? underClaim(attempt, command)
        : tooLate(attempt, command);
  }
}

/** A cancel can overtake the request that it is meant for. */
function open(attempt: Attempt, opening: AttemptEvent): Decision<AttemptEvent> {
  return emit(
    opening,
    ...(attempt.cancelled ? finish(attempt, { kind: 'cancelled' }) : []),
  );
}

function finish(attempt: Attempt, outcome: RoundOutcome): AttemptEvent[] {
  const finished: AttemptEvent = { type: 'RoundFinished', outcome };
  const request_id = inFlight(attempt)?.request_id;
  return request_id
    ? [{ type: 'RequestAbandoned', request_id }, finished]
    : [finished];
}

/** A claim's first write records it, which shuts out every earlier epoch. */
function underClaim(attempt: Attempt, command: Work): Decision<AttemptEvent> {
  if (command.claim.epoch === attempt.epoch) return work(attempt, command);
  const claimed: AttemptEvent = { type: 'AttemptClaimed', ...command.claim };
  if (inFlight(attempt)) {
    return command.type === 'SendRequest'
      ? staleEpoch
      : emit(claimed, ...finish(attempt, { kind: 'unknown' }));
  }
  const decision = work(attempt, command);
  return 'refusal' in decision ? decision : emit(claimed, ...decision.events);
}

const staleEpoch = refuse(
  'stale_epoch',
  'The attempt was taken over or ended, so nothing is sent.',
);

// Every case may be asked twice: an executor repeats an append whose answer it never got.
function work(attempt: Attempt, command: Work): Decision<AttemptEvent> {
  switch (command.type) {
    case 'ClaimAttempt':
      return unchanged;
    case 'OfferTools':
      return attempt.tools
        ? unchanged
        : emit({ type: 'ToolsOffered', tools: command.tools });
    case 'RecordPassages': {
      const { artifacts, map, skipped } = command;
      return attempt.passages
        ? unchanged
        : emit({ type: 'PassagesRanked', artifacts, map, skipped });
    }
    case 'RecordToolResults': {
      const last = attempt.requests.at(-1);
      if (!last?.calls.length || last.results) return unchanged;
      return emit({
        type: 'ToolsRan',
        results: withinAllowance(attempt, command.results),
      });
    }
    case 'RecordShortfall':
      return inFlight(attempt)
        ? unchanged
        : emit({ type: 'ReservationFellShort', shortfall: command.shortfall });
    case 'SendRequest':
      return send(attempt, command);
    case 'RecordOutcome': {
      const { request_id, outcome } = command;
      const sent = inFlight(attempt);
      if (sent?.request_id !== request_id) return unchanged;
      const calls = mayCall(attempt, sent)
        ? callsOf(outcome, attempt.tools)
        : [];
      return emit({ type: 'RequestReturned', request_id, outcome, calls });
    }
    case 'WaitForModel': {
      const { until, cause, message } = command;
      const is_repeat =
        command.claim.epoch === attempt.epoch && !attempt.claimed;
      return is_repeat || inFlight(attempt)
        ? unchanged
        : emit({ type: 'AttemptWaiting', until, cause, message });
    }
    case 'RecordLostTime': {
      const { from, to } = command;
      const counts = lastingUntil(attempt.intervals, Infinity).some(
        (each) => each.from < to && from < each.to,
      );
      return attempt.claimed && counts
        ? emit({ type: 'TimeLost', from, to })
        : unchanged;
    }
    case 'FinishRound':
      return emit(...finish(attempt, command.outcome));
  }
}

function send(
  attempt: Attempt,
  command: Variant<AttemptCommand, 'SendRequest'>,
): Decision<AttemptEvent> {
  const { request_id, estimate_tokens, hurried } = command;
  if (inFlight(attempt)?.request_id === request_id) return unchanged;
  if (inFlight(attempt) || request_id !== nextRequestId(attempt))
    return staleEpoch;
  return emit({ type: 'RequestSending', request_id, estimate_tokens, hurried });
}

/** An old epoch may not send, and its results are ignored. What it was charged still counts. */
function tooLate(attempt: Attempt, command: Work): Decision<AttemptEvent> {
  if (command.type === 'SendRequest') return staleEpoch;
  if (command.type !== 'RecordOutcome') return unchanged;
  const { request_id, outcome } = command;
  const sent = attempt.requests.find(
    (known) => known.request_id === request_id,
  );
  if (sent?.status !== 'abandoned' || !sent.charge?.estimated || !outcome.usage)
    return unchanged;
  const tokens = outcome.usage.input_tokens + outcome.usage.output_tokens;
  return emit({ type: 'LateUsageReported', request_id, tokens });
}
