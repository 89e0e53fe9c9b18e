import type {
  Artifact,
  AttemptSpec,
  Interval,
  ModelOutcome,
  Prices,
  RoundOutcome,
  RoundResult,
  RoundTerms,
  Shortfall,
  SlotClaim,
  Spend,
  ToolCall,
  ToolDefinition,
  ToolResult,
} from '@inquest/contracts';
import { present, sum } from '@inquest/prelude';

/** Why a request went out without tools. */
export type Hurry = 'not_learning' | 'allowance';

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

export const distinctArtifacts = (
  artifacts: readonly Artifact[],
): Artifact[] => {
  const byId = new Map<string, Artifact>();
  // Lines that were read stay read, also if a search shows them again in passing.
  for (const artifact of artifacts)
    if (!byId.has(artifact.id) || !artifact.in_passing)
      byId.set(artifact.id, artifact);
  return [...byId.values()];
};

/** What the agent had before its first request: the ranked passages, then what it was handed. */
export const openingArtifacts = (attempt: Attempt): Artifact[] => [
  ...(attempt.passages?.artifacts ?? []),
  ...specOf(attempt).artifacts,
];

export const artifactsRead = (requests: readonly SentRequest[]): Artifact[] =>
  requests.flatMap(({ results = [] }) =>
    results.flatMap(({ artifacts }) => artifacts),
  );

export function getsTools(attempt: Attempt): boolean {
  const { reading } = specOf(attempt);
  return reading !== undefined && !reading.without_tools;
}

export const mayCall = (attempt: Attempt, { hurried }: SentRequest): boolean =>
  getsTools(attempt) && !hurried;

export const artifactsOf = (attempt: Attempt): Artifact[] =>
  distinctArtifacts([
    ...openingArtifacts(attempt),
    ...artifactsRead(attempt.requests),
  ]);

export function spendOf(requests: readonly SentRequest[]): Spend {
  const charges = requests.flatMap(({ charge }) => charge ?? []);
  return {
    requests: charges.length,
    tokens: sum(charges, ({ tokens }) => tokens),
    estimated_tokens: sum(charges, ({ tokens, estimated }) =>
      estimated ? tokens : 0,
    ),
  };
}

export const resultOf = (attempt: Attempt): RoundResult => ({
  attempt_id: attempt.id,
  round: attempt.round,
  epoch: attempt.epoch,
  outcome: present(attempt.outcome, 'the outcome'),
  artifacts: artifactsOf(attempt),
  ...(attempt.passages?.skipped && { skipped: attempt.passages.skipped }),
  spend: spendOf(attempt.requests),
  intervals: attempt.intervals,
});
