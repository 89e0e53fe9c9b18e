import { z } from 'zod';
import { RoundResult, Spend } from '../attempt/spec';
import { ModelBinding } from '../models/binding';
import { scopeBeforeDot, variant, type StreamType } from '../stream';
import { Challenge, ChallengeOutcome, ChallengeRef } from './challenge';
import {
  Analysis,
  Consultation,
  Hypothesis,
  RecordedStep,
  StepDraft,
  StepEntry,
  StepRef,
  StepReview,
} from './step';

const hypotheses = z.array(Hypothesis);

const fork = {
  source_id: z.string(),
  at_step: z.int(),
  entries: z.array(StepEntry),
  hypotheses,
  challenges: z.array(Challenge).optional(),
};

export const InvestigationCommand = z.discriminatedUnion('type', [
  variant('TakeStep', {
    draft: StepDraft,
    /** The idempotency key has been seen, so the step is here even if others have followed it. */
    is_repeat: z.boolean(),
    model: ModelBinding,
    /** What the caller set, as opposed to what they left to defaults. */
    chosen: z.array(z.enum(['name', 'thinking_mode'])),
    reviewer: ModelBinding.optional(),
    max_tokens: z.int().optional(),
    history_tokens: z.int(),
  }),
  variant('ForkInvestigation', fork),
  variant('RecordRound', { result: RoundResult }),
  /** From a run as it starts, and again with its outcome. They arrive in any order. */
  variant('RecordChallenge', {
    challenge: ChallengeRef,
    outcome: ChallengeOutcome.optional(),
  }),
  variant('RecordDeadLetter', { message_id: z.string() }),
]);
export type InvestigationCommand = z.infer<typeof InvestigationCommand>;

const requested = { ...StepRef.shape, ...Consultation.shape };
const finished = { ...StepRef.shape, spend: Spend };

export const InvestigationEvent = z.discriminatedUnion('type', [
  variant('InvestigationForked', fork),
  variant('TokenLimitSet', { max_tokens: z.int() }),
  variant('HypothesisStated', Hypothesis.shape),
  variant('StepRecorded', RecordedStep.shape),
  variant('AnalysisRequested', requested),
  variant('AnalysisFinished', { ...finished, outcome: Analysis }),
  variant('ReviewRequested', requested),
  variant('ReviewFinished', { ...finished, outcome: StepReview }),
  variant('ChallengeStarted', ChallengeRef.shape),
  variant('ChallengeFinished', {
    run_id: z.string(),
    ...ChallengeOutcome.shape,
  }),
]);
export type InvestigationEvent = z.infer<typeof InvestigationEvent>;

export const investigationStream: StreamType<
  InvestigationCommand,
  InvestigationEvent
> = {
  kind: 'investigation',
  owner: 'session',
  command: InvestigationCommand,
  event: InvestigationEvent,
  scopeOf: scopeBeforeDot,
};

export const INVESTIGATION_PREFIX = 'thinkdeep';
