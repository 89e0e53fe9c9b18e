import { z } from 'zod';
import { Attachment } from '../api/sessions';
import { Destination } from '../delivery/destination';
import { RunSettings, RunSpec } from '../run/spec';
import { variant, type StreamType } from '../stream';

const workspace_id = z.string();
const run_id = z.string();
const investigation_id = z.string();
const author_id = z.string().optional();
/** The command takes up the reserved message, and is refused if another already has. */
const is_reserved = z.boolean().optional();
/** The session's latest run, if the session service has seen its report. */
const finished_run_id = z.string().optional();
const destinations = z.array(Destination).optional();
const reservation = { settings: RunSettings.optional(), author_id };
const attached = {
  message_id: z.string(),
  attachments: z.array(Attachment),
  author_id,
};

export const SessionCommand = z.discriminatedUnion('type', [
  variant('RequestRun', {
    run_id,
    spec: RunSpec,
    destinations,
    finished_run_id,
    is_reserved,
    /** The run is the kept problem, and is refused if another message has released that. */
    is_held: z.boolean().optional(),
    author_id,
  }),
  /** From a run that was cancelled in favour of its input. The session service adds what it had. */
  variant('RestartRun', {
    run_id,
    finished_run_id: run_id,
    spec: RunSpec.optional(),
    destinations,
  }),
  variant('ReserveMessage', { workspace_id, finished_run_id, ...reservation }),
  variant('HoldProblem', { workspace_id, run_id, is_reserved }),
  variant('StopWaiting', {}),
  variant('JoinInvestigation', { workspace_id, investigation_id }),
  variant('RecordAttachments', { workspace_id, ...attached }),
]);
export type SessionCommand = z.infer<typeof SessionCommand>;

// A run's text stays out of these events, so that deleting the run removes all of it.
export const SessionEvent = z.discriminatedUnion('type', [
  variant('SessionOpened', { workspace_id }),
  variant('RunRequested', { run_id, author_id }),
  variant('MessageReserved', reservation),
  /** The problem itself is in the thread of the run that it is to become. */
  variant('ProblemHeld', { run_id }),
  variant('WaitingStopped', {}),
  variant('InvestigationJoined', { investigation_id }),
  variant('AttachmentsRecorded', attached),
]);
export type SessionEvent = z.infer<typeof SessionEvent>;

export const sessionStream: StreamType<SessionCommand, SessionEvent> = {
  kind: 'session',
  owner: 'session',
  command: SessionCommand,
  event: SessionEvent,
  scopeOf: (id) => `session/${id}`,
  erasable: true,
};
