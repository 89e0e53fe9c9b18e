import type {
  Citation,
  ModelReply,
  RoundOutcome,
  ToolCall,
  WorkspaceRef,
} from '@inquest/contracts';
import { counted } from '@inquest/text';
import {
  beforeRequest,
  DEFAULT_MAX_WAIT_MS,
  faultsInARow,
  giveUp,
  type RetryAction,
  type RetryContext,
} from './outages/retry';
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

export const MAX_CALLS_A_TURN = 8;

export type Replied = Extract<RoundOutcome, { kind: 'replied' }>;

export type Action =
  | { type: 'offer_tools'; workspace: WorkspaceRef }
  | {
      type: 'rank';
      workspace: WorkspaceRef;
      query: string;
      limit: number;
      /** The agent can find its own way, so it need not wait for an index to be built. */
      can_search: boolean;
    }
  | { type: 'run_tools'; workspace: WorkspaceRef; calls: ToolCall[] }
  | ({ type: 'request'; request_id: string } & ComposedRequest)
  | {
      type: 'recheck';
      workspace: WorkspaceRef;
      citations: Citation[];
      outcome: Replied;
    }
  | RetryAction;

/** The agent loop. All its progress is in the journal, so going on after a crash is the normal path. */
export function nextAction(
  attempt: Attempt,
  now: number,
  retry: RetryContext = { max_wait_ms: DEFAULT_MAX_WAIT_MS },
): Action {
  const { reading } = specOf(attempt);
  if (reading && getsTools(attempt) && !attempt.tools)
    return { type: 'offer_tools', workspace: reading.workspace };
  if (reading?.passages && !attempt.passages) {
    const { workspace, passages } = reading;
    const can_search = getsTools(attempt) && termsOf(attempt).model.metered;
    return { type: 'rank', workspace, ...passages, can_search };
  }
  const last = thisRound(attempt).at(-1);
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
  return beforeRequest(attempt, now, retry) ?? request(attempt);
}

const finish = (outcome: RoundOutcome): Action => ({ type: 'finish', outcome });

function request(attempt: Attempt): Action {
  const { shortfall } = attempt;
  const composed =
    shortfall?.limit === 'max_requests' ? undefined : composeRequest(attempt);
  if (composed)
    return { type: 'request', request_id: nextRequestId(attempt), ...composed };
  // The outage used the budget up, and that is not for the run to end on.
  const paid = faultsInARow(attempt).findLast(({ charge }) => charge);
  if (shortfall && paid)
    return giveUp(paid.outcome, 'the budget has no room for another try');
  if (shortfall) return finish({ kind: 'over_budget', limit: shortfall.limit });
  const { name, context_tokens } = termsOf(attempt).model;
  const message = `The task does not fit the context of ${name} (${counted(context_tokens, 'token')}).`;
  return finish({ kind: 'faulted', cause: 'too_long', message });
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
