import {
  message,
  runStream,
  sessionStream,
  type Attachment,
  type RunSettings,
  type RunSpec,
  type SessionCommand,
  type SessionEvent,
  type Variant,
} from '@inquest/contracts';
import {
  emit,
  refuse,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { addDestinations } from '@inquest/rules/delivery';

/** One conversation, in one workspace, with at most one unfinished run. */
export interface Session {
  id: string;
  workspace_id?: string;
  /** Oldest first. */
  run_ids: string[];
  /** Set while the next message is reserved as a problem. No settings: no model was usable. */
  reservation?: { settings?: RunSettings };
  /** The run that a problem which could not start is to become. */
  held_run_id?: string;
  /** The one that `/thinkdeep` continues. */
  investigation_id?: string;
  attachments: (Attachment & { message_id: string })[];
}

type Outcome = Decision<SessionEvent>;

function decide(session: Session, command: SessionCommand): Outcome {
  if ('is_reserved' in command && command.is_reserved && !session.reservation)
    return refuse('session_busy', 'Another message was taken as the problem.');
  switch (command.type) {
    case 'RequestRun':
      return requestRun(session, command.spec, command);
    case 'RestartRun':
      // Without a spec, the run has been deleted, and its input with it.
      return command.spec
        ? requestRun(session, command.spec, command)
        : unchanged;
    case 'ReserveMessage': {
      const { workspace_id, finished_run_id, settings, author_id } = command;
      return (
        busy(session, finished_run_id) ??
        within(session, workspace_id, {
          type: 'MessageReserved',
          settings,
          author_id,
        })
      );
    }
    case 'HoldProblem':
      return within(session, command.workspace_id, {
        type: 'ProblemHeld',
        run_id: command.run_id,
      });
    case 'JoinInvestigation':
      return within(session, command.workspace_id, {
        type: 'InvestigationJoined',
        investigation_id: command.investigation_id,
      });
    case 'StopWaiting':
      return emit({ type: 'WaitingStopped' });
    case 'RecordAttachments': {
      const { workspace_id, ...attached } = command;
      return session.attachments.some(
        ({ message_id }) => message_id === command.message_id,
      )
        ? unchanged
        : within(session, workspace_id, {
            ...attached,
            type: 'AttachmentsRecorded',
          });
    }
  }
}

function requestRun(
  session: Session,
  spec: RunSpec,
  request: Omit<Variant<SessionCommand, 'RequestRun'>, 'type' | 'spec'>,
): Outcome {
  const { run_id, destinations, finished_run_id, author_id } = request;
  if (session.run_ids.includes(run_id)) return unchanged;
  // A released problem's scope is deleted, so no run could start in it.
  if (request.is_held && session.held_run_id !== run_id)
    return refuse('session_busy', 'Another message released the kept problem.');
  const requested = within(session, spec.workspace.id, {
    type: 'RunRequested',
    run_id,
    author_id,
  });
  if ('refusal' in requested) return requested;
  const messages = [
    message(runStream, run_id, { type: 'StartRun', spec }),
    ...addDestinations(run_id, destinations),
  ];
  return busy(session, finished_run_id) ?? { ...requested, messages };
}

function busy({ id, run_ids }: Session, finished_run_id?: string) {
  const latest = run_ids.at(-1);
  if (!latest || latest === finished_run_id) return undefined;
  const problem = `Session ${id} has an unfinished run, ${latest}. Wait for it or cancel it.`;
  return refuse('session_busy', problem, 'session_id');
}

/** The first event opens the session in its workspace, and it never moves. */
function within(
  session: Session,
  workspace_id: string,
  event: SessionEvent,
): Outcome {
  if (session.workspace_id === workspace_id) return emit(event);
  if (!session.workspace_id)
    return emit({ type: 'SessionOpened', workspace_id }, event);
  const problem = `Session ${session.id} belongs to another workspace. Choose another name.`;
  return refuse('invalid_input', problem, 'session_id');
}

function evolve(session: Session, event: SessionEvent): Session {
  const idle = { ...session, reservation: undefined, held_run_id: undefined };
  switch (event.type) {
    case 'SessionOpened':
      return { ...session, workspace_id: event.workspace_id };
    case 'RunRequested':
      return { ...idle, run_ids: [...session.run_ids, event.run_id] };
    case 'MessageReserved':
      return { ...session, reservation: { settings: event.settings } };
    case 'ProblemHeld':
      return { ...idle, held_run_id: event.run_id };
    case 'InvestigationJoined':
      return { ...session, investigation_id: event.investigation_id };
    case 'WaitingStopped':
      return idle;
    case 'AttachmentsRecorded': {
      const { message_id } = event;
      const added = event.attachments.map((each) => ({ ...each, message_id }));
      return { ...session, attachments: [...session.attachments, ...added] };
    }
  }
}

export const sessions: Decider<Session, SessionCommand, SessionEvent> = {
  stream: sessionStream,
  opens: 'RequestRun',
  initial: (id) => ({ id, run_ids: [], attachments: [] }),
  decide,
  evolve,
};
