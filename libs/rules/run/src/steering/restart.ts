import { message, sessionStream, type Message } from '@inquest/contracts';
import { runSpecOf, type Run } from '../state';

/** The message holds no text, which would be stored under the session and outlive both runs. */
export const startSuccessor = (run: Run): Message[] =>
  run.next_run_id
    ? [
        message(sessionStream, runSpecOf(run).session_id, {
          type: 'RestartRun',
          run_id: run.next_run_id,
          finished_run_id: run.id,
        }),
      ]
    : [];
