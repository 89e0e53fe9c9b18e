import {
  message,
  runStream,
  type Interval,
  type Message,
  type RunEvent,
} from '@inquest/contracts';
import { deadlines, usedBy } from './funding';
import { unsettledNodes } from './graph';
import { jobsOut, ROOT_ID, type Run } from './state';
import { limitReached } from './stop';
import { leaveUnresolved } from './tasks/task';

const MIN_TIMER_MS = 250;

/** Active time runs no faster than the wall clock, so this is the soonest that a limit can pass. */
export function setClock(run: Run, unreported: Interval[] = []): Message {
  const { seconds } = usedBy(run, unreported);
  const { parts, whole } = deadlines(run);
  const delay_ms = Math.max(
    MIN_TIMER_MS,
    Math.ceil(((seconds < parts ? parts : whole) - seconds) * 1000),
  );
  return message(runStream, run.id, { type: 'CheckClock' }, delay_ms);
}

/** Stops the parts at their lower ceiling, and the whole run at the limit. */
export function checkClock(
  run: Run,
  unreported: Interval[],
): { events: RunEvent[]; messages: Message[] } {
  const { seconds } = usedBy(run, unreported);
  const { parts, whole } = deadlines(run);
  if (seconds >= whole)
    return {
      events: [{ type: 'RunStopped', cause: 'out_of_time' }],
      messages: [],
    };
  const late =
    seconds >= parts
      ? unsettledNodes(run).filter(({ id }) => id !== ROOT_ID)
      : [];
  // A run that is paused and drained uses no time. Resuming sets the clock again.
  const isStill = run.pauses.length > 0 && jobsOut(run).length === 0;
  return {
    events: late.map((node) =>
      leaveUnresolved(node, limitReached(run, 'max_seconds')),
    ),
    messages: isStill ? [] : [setClock(run, unreported)],
  };
}
