import { z } from 'zod';
import { ChallengeBody, StepReceipt } from '../api/investigations';
import { StepBody } from '../api/steps';
import { defineCall, Idempotency } from '../call';
import { WorkspaceRef } from '../workspace/evidence';

const idempotency = Idempotency.optional();

/** Answers once the step is recorded. Its analysis comes later, in the investigation's stream. */
export const takeStep = defineCall({
  service: 'session',
  name: 'take-step',
  input: z.object({
    body: StepBody,
    idempotency,
    /** What was masked in the body on its way in. */
    warnings: z.array(z.string()).optional(),
  }),
  output: StepReceipt,
});

export const forkInvestigation = defineCall({
  service: 'session',
  name: 'fork-investigation',
  input: z.object({ id: z.string(), at_step: z.int(), idempotency }),
  output: z.object({ id: z.string() }),
});

export const startChallenge = defineCall({
  service: 'session',
  name: 'start-challenge',
  input: z.object({ id: z.string(), body: ChallengeBody, idempotency }),
  output: z.object({ run_id: z.string() }),
});

export const AttachedFile = z.union([
  z.object({ path: z.string(), content: z.string(), masked: z.int() }),
  z.object({ path: z.string(), unreadable: z.string() }),
]);
export type AttachedFile = z.infer<typeof AttachedFile>;

/** Reads `checked` with secrets masked, and refuses if one of `relevant` is not there. */
export const readStepFiles = defineCall({
  service: 'executor',
  name: 'read-step-files',
  input: z.object({
    workspace: WorkspaceRef,
    checked: z.array(z.string()),
    relevant: z.array(z.string()),
  }),
  output: z.array(AttachedFile),
});
