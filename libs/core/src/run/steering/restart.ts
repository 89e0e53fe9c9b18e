import {
  message,
  sessionStream,
  type Message,
  type RunSpec,
} from '@inquest/contracts';
import { runSpecOf, type Run } from '../state';
import { inputsWith, joined } from './inputs';

/** The run that takes over after `restart`: the input, under all else that this one began with. */
export const successorSpec = (run: Run): RunSpec => ({
  ...runSpecOf(run),
  problem: joined(inputsWith(run, 'restarted')),
  inheritance: undefined,
});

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
