import { z } from 'zod';
import { SaveConfigBody } from '../api/config';
import { StepReceipt } from '../api/investigations';
import { ResumeRunBody, StartRunBody } from '../api/run-bodies';
import { SessionMessageBody, SessionReply } from '../api/sessions';
import { defineCall, Idempotency } from '../call';
import { Destination } from '../delivery/destination';
import { FiringAlert } from '../live/live';
import { FETCH_TIMEOUT_MS } from '../workspace/calls';

const idempotency = Idempotency.optional();
/** For a run that the call starts, besides those in the body. No caller of the API can name these. */
const destinations = z.array(Destination).optional();

export const startRun = defineCall({
  service: 'session',
  name: 'start-run',
  input: z.object({
    body: StartRunBody,
    destinations,
    alert: FiringAlert.optional(),
    idempotency,
  }),
  output: z.object({ run_id: z.string() }),
  timeout_ms: FETCH_TIMEOUT_MS,
});

/** An answer may bring new settings or a new run, and the session service makes both. */
export const resumeRun = defineCall({
  service: 'session',
  name: 'resume-run',
  input: z.object({ run_id: z.string(), body: ResumeRunBody, idempotency }),
  output: z.object({}),
});

export const saveConfig = defineCall({
  service: 'session',
  name: 'save-config',
  input: z.object({
    workspace_id: z.string(),
    body: SaveConfigBody,
    idempotency,
  }),
  output: z.object({}),
});

/** A call never waits for a model, so it names where the answer will be. */
export const MessageOutcome = z.union([
  SessionReply,
  z.object({ kind: z.literal('step'), receipt: StepReceipt }),
  z.object({
    kind: z.literal('follow_up'),
    run_id: z.string(),
    message_id: z.string(),
  }),
]);
export type MessageOutcome = z.infer<typeof MessageOutcome>;

export const sendMessage = defineCall({
  service: 'session',
  name: 'send-message',
  input: z.object({
    session_id: z.string(),
    body: SessionMessageBody,
    /** When it reached a relay, which holds it through outages and repeats it unasked. */
    relayed_at: z.number().optional(),
    destinations,
    idempotency,
  }),
  output: MessageOutcome,
  timeout_ms: 30_000,
});
