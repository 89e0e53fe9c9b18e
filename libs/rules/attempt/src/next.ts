import type {
  Citation,
  FaultCause,
  ModelFault,
  ModelReply,
  RoundOutcome,
  ToolCall,
  WorkspaceRef,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { counted } from '@inquest/text';
import { composeRequest, type ComposedRequest } from './request';
import {
  getsTools,
  nextRequestId,
  specOf,
  termsOf,
  thisRound,
  type Attempt,
  type SentRequest,
} from './state';

const PASSING: FaultCause[] = [
  'rate_limited',
  'server_error',
  'connection_lost',
  'malformed_reply',
];
const MAX_RETRIES = 3;
const FIRST_BACKOFF_MS = 500;
/** A provider that asks for a longer wait is not having a passing fault. */
const MAX_RETRY_AFTER_MS = 120_000;
export const MAX_CALLS_A_TURN = 8;

export type Replied = Extract<RoundOutcome, { kind: 'replied' }>;

export type Action =
  | { type: 'offer_tools'; workspace: WorkspaceRef }
  | { type: 'rank'; workspace: WorkspaceRef; query: string; limit: number }
  | { type: 'run_tools'; workspace: WorkspaceRef; calls: ToolCall[] }
  | { type: 'wait'; duration_ms: number }
  | ({ type: 'request'; request_id: string } & ComposedRequest)
  | {
      type: 'recheck';
      workspace: WorkspaceRef;
      citations: Citation[];
      outcome: Replied;
    }
  | { type: 'finish'; outcome: RoundOutcome };

/** The agent loop. It reads nothing but the journal, so going on after a crash is the normal path. */
export function nextAction(attempt: Attempt, now: number): Action {
  const { reading } = specOf(attempt);
  if (reading && getsTools(attempt) && !attempt.tools)
    return { type: 'offer_tools', workspace: reading.workspace };
  if (reading?.passages && !attempt.passages) {
    return { type: 'rank', workspace: reading.workspace, ...reading.passages };
  }
  const last = thisRound(attempt).at(-1);
  if (last?.outcome?.kind === 'fault')
    return afterFault(attempt, last, last.outcome, now);
  if (last?.outcome?.kind === 'reply' && last.calls.length === 0)
    return conclude(attempt, last, last.outcome);
  // The calls may be an earlier round's, if that round broke off before it ran them.
  const latest = attempt.requests.at(-1);
  if (reading && latest?.calls.length && !latest.results) {
    return {
      type: 'run_tools',
      workspace: reading.workspace,
      calls: latest.calls.slice(0, MAX_CALLS_A_TURN),
    };
  }
  return request(attempt);
}

const finish = (outcome: RoundOutcome): Action => ({ type: 'finish', outcome });

function request(attempt: Attempt): Action {
  const { shortfall } = attempt;
  const composed =
    shortfall?.limit === 'max_requests' ? undefined : composeRequest(attempt);
  if (composed)
    return { type: 'request', request_id: nextRequestId(attempt), ...composed };
  if (shortfall) return finish({ kind: 'over_budget', limit: shortfall.limit });
  const { name, context_tokens } = termsOf(attempt).model;
  const message = `The task does not fit the context of ${name} (${counted(context_tokens, 'token')}).`;
  return finish({ kind: 'faulted', cause: 'too_long', message });
}

function afterFault(
  attempt: Attempt,
  last: SentRequest,
  fault: ModelFault,
  now: number,
): Action {
  const requests = thisRound(attempt);
  const faults =
    requests.length -
    1 -
    requests.findLastIndex(({ outcome }) => outcome?.kind === 'reply');
  const backoff_ms = Math.max(
    fault.retry_after_ms ?? 0,
    FIRST_BACKOFF_MS * 2 ** (faults - 1),
  );
  if (
    !PASSING.includes(fault.cause) ||
    faults > MAX_RETRIES ||
    backoff_ms > MAX_RETRY_AFTER_MS
  ) {
    const message =
      faults > 1 ? `${fault.message} (tried ${faults} times)` : fault.message;
    return finish({ kind: 'faulted', cause: fault.cause, message });
  }
  const duration_ms =
    present(last.returned_at, 'the time of the fault') + backoff_ms - now;
  return duration_ms > 0 ? { type: 'wait', duration_ms } : request(attempt);
}

function conclude(
  attempt: Attempt,
  { hurried }: SentRequest,
  reply: ModelReply,
): Action {
  const { text, cut_off, model, warnings } = reply;
  const outcome: Replied = {
    kind: 'replied',
    text,
    cut_off,
    model,
    warnings,
    hurried,
    rechecked: [],
  };
  const { reading } = specOf(attempt);
  if (!reading?.recheck.length) return finish(outcome);
  return {
    type: 'recheck',
    workspace: reading.workspace,
    citations: reading.recheck,
    outcome,
  };
}
