import { specOf, termsOf, type Attempt } from './state';

/** What the queue knows of an attempt with an open round. */
export function queueEntry(attempt: Attempt) {
  const { profile_id = '', connection, concurrency } = termsOf(attempt).model;
  return {
    attempt_id: attempt.id,
    budget_id: specOf(attempt).budget_id,
    lane: `${profile_id}/${connection}`,
    lane_slots: concurrency,
    round: attempt.round,
    epoch: attempt.epoch,
  };
}
