import type { AttemptCommand, AttemptEvent } from '@inquest/contracts';
import type { Projection } from '@inquest/event-store';
import {
  attempts,
  isOpen,
  queueEntry,
  type Attempt,
} from '@inquest/rules/attempt';
import type { Owned } from '@inquest/service';
import { currentTrace } from '@inquest/telemetry';

/** An attempt has a row in the queue exactly while a round of it is open. */
export const queuedAttempts: Owned<Attempt, AttemptCommand, AttemptEvent> = {
  ...attempts,
  project(attempt, events): Projection | undefined {
    const has = (...types: AttemptEvent['type'][]) =>
      events.some(({ type }) => types.includes(type));
    if (has('RoundFinished')) return dequeue(attempt);
    return isOpen(attempt) && has('AttemptRequested', 'AttemptResumed')
      ? enqueue(attempt)
      : undefined;
  },
};

function enqueue(attempt: Attempt): Projection {
  return {
    sql: `INSERT INTO attempt_queue (attempt_id, budget_id, lane, lane_slots, round, epoch, traceparent, payer)
          SELECT attempt_id, budget_id, lane, lane_slots, round, epoch, traceparent, payer_of(budget_id)
          FROM projected, json_populate_record(NULL::attempt_queue, projected.row)`,
    row: { ...queueEntry(attempt), traceparent: currentTrace().traceparent },
  };
}

const dequeue = ({ id }: Attempt): Projection => ({
  sql: `DELETE FROM attempt_queue WHERE attempt_id = ANY(ARRAY(SELECT projected.row ->> 'id' FROM projected))`,
  row: { id },
});
