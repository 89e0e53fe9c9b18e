import { z } from 'zod';
import { Shortfall } from '../budget/stream';
import { defineCall } from '../call';
import { FaultCause, ModelOutcome } from '../models/request';
import { scopeBeforeDot, variant, type StreamType } from '../stream';
import { Artifact } from '../workspace/evidence';
import { ToolCall, ToolDefinition, ToolResult } from '../workspace/tools';
import { withArtifactLists, withParsedCalls } from './format-1';
import { AttemptSpec, Hurry, Interval, RoundOutcome, RoundTerms } from './spec';

/** An executor's right to work on an attempt. Each claim has a higher epoch than the last. */
export const SlotClaim = z.object({
  round: z.int(),
  epoch: z.int(),
  claimed_at: z.number(),
});
export type SlotClaim = z.infer<typeof SlotClaim>;

const requested = { spec: AttemptSpec, terms: RoundTerms };
const resumed = {
  round: z.int(),
  terms: RoundTerms,
  remark: z.string().optional(),
};
const tools = { tools: z.array(ToolDefinition) };
const passages = {
  artifacts: z.array(Artifact),
  map: z.string(),
  skipped: z.array(z.string()).optional(),
};
const toolResults = { results: z.array(ToolResult) };
const sending = {
  request_id: z.string(),
  estimate_tokens: z.int(),
  hurried: Hurry.optional(),
};
const waiting = { until: z.number(), cause: FaultCause, message: z.string() };
const returned = { request_id: z.string(), outcome: ModelOutcome };

export const AttemptCommand = z.discriminatedUnion('type', [
  // From the requester.
  variant('RequestAttempt', requested),
  variant('ResumeAttempt', resumed),
  variant('CancelAttempt', {}),
  // From the executor that holds the claim.
  variant('ClaimAttempt', { claim: SlotClaim }),
  variant('OfferTools', { claim: SlotClaim, ...tools }),
  variant('RecordPassages', { claim: SlotClaim, ...passages }),
  variant('RecordToolResults', { claim: SlotClaim, ...toolResults }),
  variant('RecordShortfall', { claim: SlotClaim, shortfall: Shortfall }),
  variant('SendRequest', { claim: SlotClaim, ...sending }),
  variant('RecordOutcome', { claim: SlotClaim, ...returned }),
  variant('WaitForModel', { claim: SlotClaim, ...waiting }),
  variant('RecordLostTime', { claim: SlotClaim, ...Interval.shape }),
  variant('FinishRound', { claim: SlotClaim, outcome: RoundOutcome }),
]);
export type AttemptCommand = z.infer<typeof AttemptCommand>;

export const AttemptEvent = z.discriminatedUnion('type', [
  variant('AttemptRequested', requested),
  variant('AttemptResumed', resumed),
  variant('AttemptCancelled', {}),
  variant('AttemptClaimed', SlotClaim.shape),
  variant('ToolsOffered', tools),
  variant('PassagesRanked', passages),
  variant('ToolsRan', toolResults),
  variant('ReservationFellShort', { shortfall: Shortfall }),
  /** The point of no return: from here on the request may have reached the provider. */
  variant('RequestSending', sending),
  /** `calls` are those to run, as they were parsed, whether they came natively or as text. */
  variant('RequestReturned', { ...returned, calls: z.array(ToolCall) }),
  /** Nobody is waiting for the request any more. It stays charged at its estimate. */
  variant('RequestAbandoned', { request_id: z.string() }),
  /** An abandoned request came back after all. Only its usage counts. */
  variant('LateUsageReported', { request_id: z.string(), tokens: z.int() }),
  /** The model is failing. The attempt gives up its slot until the next try. */
  variant('AttemptWaiting', waiting),
  /** It held a slot but could not work, so this is not active time. */
  variant('TimeLost', Interval.shape),
  variant('RoundFinished', { outcome: RoundOutcome }),
]);
export type AttemptEvent = z.infer<typeof AttemptEvent>;

export const attemptStream: StreamType<AttemptCommand, AttemptEvent> = {
  kind: 'attempt',
  owner: 'executor',
  command: AttemptCommand,
  event: AttemptEvent,
  scopeOf: scopeBeforeDot,
  upcasts: {
    RequestReturned: [withParsedCalls],
    ToolsRan: [withArtifactLists],
  },
};

/** When these attempts have held a slot, up to now for those whose lease is live. */
export const measureAttempts = defineCall({
  service: 'executor',
  name: 'measure-attempts',
  input: z.object({ attempt_ids: z.array(z.string()) }),
  output: z.array(Interval),
});
