import {
  runStream,
  type Message,
  type RunEvent,
  type StreamType,
  type Typed,
} from '@inquest/contracts';

/** New spending that a caller sets going. */
export interface Start {
  budget_id: string;
  /** It leaves the caller with one more unfinished run. */
  adds_run: boolean;
}

export interface Change {
  stream: StreamType;
  events: Typed[];
  messages: Message[];
}

/** A run's own attempts are no new start: they were admitted with the run. */
export function startIn({
  stream,
  events,
  messages,
}: Change): Start | undefined {
  if (stream === runStream) {
    const restart = (events as RunEvent[]).find(
      (event) => event.type === 'RestartChosen',
    );
    return restart && { budget_id: restart.next_run_id, adds_run: false };
  }
  const start = messages.find(({ command }) =>
    ['StartRun', 'RequestAttempt'].includes(command.type),
  );
  return (
    start && {
      budget_id: start.to.scopeOf(start.id),
      adds_run: start.to === runStream,
    }
  );
}
