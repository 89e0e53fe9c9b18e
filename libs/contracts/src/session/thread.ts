import { z } from 'zod';
import { RoundOutcome, RoundResult, Spend } from '../attempt/spec';
import { RunSettings } from '../run/spec';
import { variant, type StreamType } from '../stream';

const asked = {
  message_id: z.string(),
  question: z.string(),
  author_id: z.string().optional(),
};

export const ThreadCommand = z.discriminatedUnion('type', [
  variant('KeepProblem', { problem: z.string() }),
  variant('AskFollowUp', {
    ...asked,
    summary: z.string(),
    settings: RunSettings,
  }),
  variant('RecordRound', { result: RoundResult }),
]);
export type ThreadCommand = z.infer<typeof ThreadCommand>;

export const ThreadEvent = z.discriminatedUnion('type', [
  variant('ProblemKept', { problem: z.string() }),
  variant('FollowUpAsked', { attempt_id: z.string(), ...asked }),
  variant('FollowUpEnded', {
    attempt_id: z.string(),
    outcome: RoundOutcome,
    spend: Spend,
  }),
]);
export type ThreadEvent = z.infer<typeof ThreadEvent>;

/**
 * What a session says before and after one run. It has the run's id and scope, so its text is
 * deleted with the run, which the session's own stream outlives.
 */
export const threadStream: StreamType<ThreadCommand, ThreadEvent> = {
  kind: 'thread',
  owner: 'session',
  command: ThreadCommand,
  event: ThreadEvent,
  scopeOf: (id) => id,
};
