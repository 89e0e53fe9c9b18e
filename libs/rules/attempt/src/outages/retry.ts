import type { ModelFault, RoundOutcome } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { counted } from '@inquest/text';
import {
  nextRequestId,
  specOf,
  thisRound,
  type Attempt,
  type SentRequest,
} from '../state';
import { backoffMs, jitter, PASSING, type Delay } from './backoff';

/** Only a run can pause. Whoever asked for anything else is waiting for the answer. */
const MAX_WAIT_WITHOUT_PAUSE_MS = 40_000;
/** Tries that may have been served are paid for, so they are few and far apart. */
const PAID_BACKOFFS_MS = [500, 2000, 8000, 25_000, 120_000];
const MAX_MALFORMED_REPLIES = 3;
/** Attempts that wait for one model do not all come back at once. */
const SPREAD_MS = 500;

export const DEFAULT_MAX_WAIT_MS = 300_000;

/** What an executor knows beside the journal. */
export interface RetryContext {
  /** From other attempts' faults with the same model. */
  shared?: Delay;
  /** How long a run's job waits for its model before the run pauses. */
  max_wait_ms: number;
}

export type RetryAction =
  ({ type: 'wait' } & Delay) | { type: 'finish'; outcome: RoundOutcome };

type Failed = SentRequest & { outcome: ModelFault };

const isFailed = (sent: SentRequest): sent is Failed =>
  sent.outcome?.kind === 'fault';

/** This round's faults since its last reply. */
export function faultsInARow(attempt: Attempt): Failed[] {
  const requests = thisRound(attempt);
  return requests
    .slice(requests.findLastIndex((sent) => !isFailed(sent)) + 1)
    .filter(isFailed);
}

export const giveUp = (
  { cause, message }: Pick<ModelFault, 'cause' | 'message'>,
  remark?: string,
): RetryAction => ({
  type: 'finish',
  outcome: {
    kind: 'faulted',
    cause,
    message: remark ? `${message} (${remark})` : message,
  },
});

/** What stands in the way of the next request, if anything does. */
export function beforeRequest(
  attempt: Attempt,
  now: number,
  { shared, max_wait_ms }: RetryContext,
): RetryAction | undefined {
  const faults = faultsInARow(attempt);
  const last = faults.at(-1);
  if (last && !isWorthRetrying(last, faults)) {
    return giveUp(
      last.outcome,
      faults.length > 1 ? `tried ${faults.length} times` : undefined,
    );
  }
  const spread_ms = Math.round(SPREAD_MS * jitter(nextRequestId(attempt)));
  const [delay] = [
    last && ownDelay(last, faults),
    shared && { ...shared, until: shared.until + spread_ms },
  ]
    .flatMap((each) => (each && each.until > now ? each : []))
    .sort((a, b) => b.until - a.until);
  if (!delay) return undefined;

  const { until, cause, message } = delay;
  const limit_ms =
    specOf(attempt).requester.kind === 'run'
      ? max_wait_ms
      : Math.min(max_wait_ms, MAX_WAIT_WITHOUT_PAUSE_MS);
  const since = Math.min(
    attempt.wait?.since ?? now,
    faults[0] ? troubleBegan(faults[0]) : now,
  );
  // The next try may take as long to fail as the last did.
  const try_ms = last ? returnedAt(last) - troubleBegan(last) : 0;
  if (until + try_ms - since <= limit_ms)
    return { type: 'wait', until, cause, message };
  const seconds = (ms: number) => counted(Math.round(ms / 1000), 'second');
  return giveUp(
    delay,
    until - now > limit_ms
      ? `the next try would be in ${seconds(until - now)}`
      : `waited ${seconds(now - since)}`,
  );
}

function isWorthRetrying(
  { outcome: { cause } }: Failed,
  faults: Failed[],
): boolean {
  if (cause === 'malformed_reply') return paid(faults) < MAX_MALFORMED_REPLIES;
  return PASSING.includes(cause) && paid(faults) <= PAID_BACKOFFS_MS.length;
}

function ownDelay(last: Failed, faults: Failed[]): Delay | undefined {
  const { cause, message, retry_after_ms = 0 } = last.outcome;
  if (cause === 'malformed_reply') return undefined;
  const backoff_ms = last.charge
    ? present(PAID_BACKOFFS_MS[paid(faults) - 1], 'a back-off')
    : backoffMs(faults.length, last.request_id);
  return {
    until: returnedAt(last) + Math.max(retry_after_ms, backoff_ms),
    cause,
    message,
  };
}

const paid = (faults: Failed[]) => faults.filter(({ charge }) => charge).length;

const returnedAt = ({ returned_at }: Failed) =>
  present(returned_at, 'the time of the fault');

/** A request that was served may have worked for minutes before it broke. */
const troubleBegan = (sent: Failed) => sent.unserved_since ?? returnedAt(sent);
