import {
  message,
  runStream,
  sessionStream,
  type SessionCommand,
  type SessionEvent,
} from '@inquest/contracts';
import { refuse, unchanged, type Decider, type Decision } from '../decider';
import { addDestinations } from '../delivery/messages';

/** One conversation, in one workspace, with at most one unfinished run. */
export interface Session {
  id: string;
  workspace_id?: string;
  /** Oldest first. */
  run_ids: string[];
}

function decide(
  session: Session,
  { run_id, spec, destinations, finished_run_id }: SessionCommand,
): Decision<SessionEvent> {
  if (session.run_ids.includes(run_id)) return unchanged;
  const workspace_id = spec.workspace.id;
  if (session.workspace_id && session.workspace_id !== workspace_id) {
    const problem = `Session ${session.id} belongs to another workspace. Choose another name.`;
    return refuse('invalid_input', problem, 'session_id');
  }
  const latest = session.run_ids.at(-1);
  if (latest && latest !== finished_run_id) {
    const problem = `Session ${session.id} has an unfinished run, ${latest}. Wait for it or cancel it.`;
    return refuse('session_busy', problem, 'session_id');
  }
  const opened: SessionEvent[] = session.workspace_id
    ? []
    : [{ type: 'SessionOpened', workspace_id }];
  return {
    events: [...opened, { type: 'RunRequested', run_id }],
    messages: [
      message(runStream, run_id, { type: 'StartRun', spec }),
      ...addDestinations(run_id, destinations),
    ],
  };
}

function evolve(session: Session, event: SessionEvent): Session {
  switch (event.type) {
    case 'SessionOpened':
      return { ...session, workspace_id: event.workspace_id };
    case 'RunRequested':
      return { ...session, run_ids: [...session.run_ids, event.run_id] };
  }
}

export const sessions: Decider<Session, SessionCommand, SessionEvent> = {
  stream: sessionStream,
  initial: (id) => ({ id, run_ids: [] }),
  decide,
  evolve,
};
