import type {
  Artifact,
  AttemptSpec,
  Hurry,
  Interval,
  ModelOutcome,
  Prices,
  RoundOutcome,
  RoundTerms,
  Shortfall,
  SlotClaim,
  ToolCall,
  ToolDefinition,
  ToolResult,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';

/** One model request, and what came of it. */
export interface SentRequest {
  request_id: string;
  round: number;
  hurried?: Hurry;
  status: 'in_flight' | 'returned' | 'abandoned';
  /** Null once the request is known not to have been served. */
  charge: { tokens: number; estimated: boolean } | null;
  /** Those of the model that it went to, which a later round may have replaced. */
  prices?: Prices;
  outcome?: ModelOutcome;
  returned_at?: number;
  /** When it was sent, if it was not served. The time since then was no work. */
  unserved_since?: number;
  /** The calls to run, whether they came natively or as text. */
  calls: ToolCall[];
  results?: ToolResult[];
}

/**
 * An attempt is one agent's journal. It works in rounds, each answered by one result; a later
 * round, such as a repair, goes on with the same conversation.
 */
export interface Attempt {
  id: string;
  spec?: AttemptSpec;
  terms?: RoundTerms;
  round: number;
  /** Set once the current round is over. */
  outcome?: RoundOutcome;
  cancelled: boolean;
  epoch: number;
  /** The current round has been claimed. */
  claimed: boolean;
  intervals: Interval[];
  /** Unset until they are offered, and for an agent that gets none. */
  tools?: ToolDefinition[];
  passages?: { artifacts: Artifact[]; map: string; skipped?: string[] };
  requests: SentRequest[];
  /** What the requester said at the start of later rounds. */
  remarks: { round: number; text: string }[];
  /** Why the next request, as last composed, could not be reserved. */
  shortfall?: Shortfall;
  /** From the first wait for a failing model until its next reply. */
  wait?: { since: number; until: number; message: string; times: number };
}

export const specOf = (attempt: Attempt): AttemptSpec =>
  present(attempt.spec, 'the spec');

export const termsOf = (attempt: Attempt): RoundTerms =>
  present(attempt.terms, 'the terms');

export const isOpen = (attempt: Attempt): boolean =>
  attempt.round > 0 && !attempt.outcome;

/** Whether the claim still gives the right to work: nobody has taken over or ended the round. */
export const honours = (attempt: Attempt, claim: SlotClaim): boolean =>
  isOpen(attempt) &&
  claim.round === attempt.round &&
  claim.epoch >= attempt.epoch;

export const thisRound = (attempt: Attempt): SentRequest[] =>
  attempt.requests.filter((sent) => sent.round === attempt.round);

export const inFlight = (attempt: Attempt): SentRequest | undefined =>
  attempt.requests.find((sent) => sent.status === 'in_flight');

export function hasFinalReply(attempt: Attempt): boolean {
  const last = thisRound(attempt).at(-1);
  return last?.outcome?.kind === 'reply' && last.calls.length === 0;
}

/** Known before it is journalled, so whoever takes over can reuse or release its reservation. */
export const nextRequestId = (attempt: Attempt): string =>
  `${attempt.id}.${attempt.round}.${thisRound(attempt).length + 1}`;

export const attemptIdOf = (request_id: string): string =>
  request_id.replace(/\.\d+\.\d+$/, '');

export function getsTools(attempt: Attempt): boolean {
  const { reading } = specOf(attempt);
  return reading !== undefined && !reading.without_tools;
}

export const mayCall = (attempt: Attempt, { hurried }: SentRequest): boolean =>
  getsTools(attempt) && !hurried;
