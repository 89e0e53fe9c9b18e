import { z } from 'zod';
import { Destination } from '../delivery/destination';
import { RunSpec } from '../run/spec';
import { variant, type StreamType } from '../stream';

export const SessionCommand = z.discriminatedUnion('type', [
  variant('RequestRun', {
    run_id: z.string(),
    spec: RunSpec,
    destinations: z.array(Destination).optional(),
    /** The session's latest run, if the session service has seen its report. */
    finished_run_id: z.string().optional(),
  }),
]);
export type SessionCommand = z.infer<typeof SessionCommand>;

// A run's text stays out of these events, so that deleting the run removes all of it.
export const SessionEvent = z.discriminatedUnion('type', [
  variant('SessionOpened', { workspace_id: z.string() }),
  variant('RunRequested', { run_id: z.string() }),
]);
export type SessionEvent = z.infer<typeof SessionEvent>;

export const sessionStream: StreamType<SessionCommand, SessionEvent> = {
  kind: 'session',
  owner: 'session',
  command: SessionCommand,
  event: SessionEvent,
  scopeOf: (id) => `session/${id}`,
};
