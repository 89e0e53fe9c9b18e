import {
  budgetStream,
  investigationStream,
  memoryStream,
  message,
  runStream,
  threadStream,
  type AttemptEvent,
  type Message,
  type RoundResult,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { artifactsOf } from './artifacts';
import { spendOf } from './spend';
import { nextRequestId, specOf, type Attempt } from './state';

/** Only the journal ends a reservation: settled if the request may have been served, else released. */
export function reactToAttempt(
  attempt: Attempt,
  event: AttemptEvent,
): Message[] {
  switch (event.type) {
    case 'RequestReturned':
    case 'RequestAbandoned':
    case 'LateUsageReported':
      return [endReservation(attempt, event.request_id)];
    case 'AttemptWaiting':
      return attempt.wait?.times === 1
        ? reportWait(attempt, event.message)
        : [];
    case 'RoundFinished':
      // After a final reply no executor can have reserved another request. Otherwise one may have.
      if (event.outcome.kind === 'replied') return [reportResult(attempt)];
      return [
        endReservation(attempt, nextRequestId(attempt)),
        reportResult(attempt),
      ];
    default:
      return [];
  }
}

function endReservation(attempt: Attempt, request_id: string): Message {
  const charge = attempt.requests.find(
    (sent) => sent.request_id === request_id,
  )?.charge;
  return message(
    budgetStream,
    specOf(attempt).budget_id,
    charge
      ? { type: 'SettleTokens', request_id, ...charge }
      : { type: 'ReleaseTokens', request_id },
  );
}

function reportWait(attempt: Attempt, reason: string): Message[] {
  const { kind, id } = specOf(attempt).requester;
  if (kind !== 'run') return [];
  return [
    message(runStream, id, {
      type: 'RecordWait',
      attempt_id: attempt.id,
      reason,
    }),
  ];
}

function reportResult(attempt: Attempt): Message {
  const { kind, id } = specOf(attempt).requester;
  const requesters = {
    run: runStream,
    thread: threadStream,
    investigation: investigationStream,
    memory: memoryStream,
  };
  const command = { type: 'RecordRound', result: resultOf(attempt) };
  return { to: requesters[kind], id, command };
}

const resultOf = (attempt: Attempt): RoundResult => ({
  attempt_id: attempt.id,
  round: attempt.round,
  epoch: attempt.epoch,
  outcome: present(attempt.outcome, 'the outcome'),
  artifacts: artifactsOf(attempt),
  ...(attempt.passages?.skipped && { skipped: attempt.passages.skipped }),
  spend: spendOf(attempt.requests),
  intervals: attempt.intervals,
});
