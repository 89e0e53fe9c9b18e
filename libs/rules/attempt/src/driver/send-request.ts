import { Refused, type Admission, type ModelOutcome } from '@inquest/contracts';
import { backoffAfter, backoffKey } from '../outages/backoff';
import { hasFinalReply, termsOf, type Attempt } from '../state';
import type { Effects, HeldSlot, RequestAction } from './effects';
import type { Journal } from './journal';
import { throughOutages } from './waits';

/** A ledger that takes longer was away, or the tokens were held by a job whose time counts. */
const SLOW_ADMISSION_MS = 5000;

/** Reserves, passes the point of no return, sends, and journals what comes back. */
export async function sendRequest(
  action: RequestAction,
  journal: Journal,
  effects: Effects,
  slot: HeldSlot,
): Promise<void> {
  const { request_id, estimate_tokens, hurried } = action;
  const from = effects.now();
  const admission = await throughOutages(effects, slot.leave, () =>
    reserve(journal.attempt, action, effects, slot),
  );
  if (effects.now() - from > SLOW_ADMISSION_MS)
    journal.note({ type: 'RecordLostTime', from, to: effects.now() });
  if (admission.status === 'ended')
    throw new Refused({
      code: 'stale_epoch',
      message: `${request_id} has been given up.`,
    });
  if (admission.status === 'queued' || slot.leave.aborted) return;
  if (admission.status === 'refused')
    return journal.note({
      type: 'RecordShortfall',
      shortfall: admission.shortfall,
    });
  // An earlier owner reserved this request, and composed it shorter.
  if (admission.tokens < estimate_tokens)
    return journal.note({
      type: 'RecordShortfall',
      shortfall: { limit: 'max_tokens', available_tokens: admission.tokens },
    });

  await journal.save({
    type: 'SendRequest',
    request_id,
    estimate_tokens,
    hurried,
  });
  const outcome = await effects.send(journal.attempt, action);
  if (slot.abandon.aborted && !outcome.usage) return;
  shareBackoff(journal.attempt, request_id, outcome, effects);
  journal.note({ type: 'RecordOutcome', request_id, outcome });
  // A final reply is saved with the end of its round, which follows at once.
  if (!hasFinalReply(journal.attempt)) await journal.save();
}

function shareBackoff(
  attempt: Attempt,
  request_id: string,
  outcome: ModelOutcome,
  effects: Effects,
): void {
  const { backoffs } = effects;
  const key = backoffKey(termsOf(attempt).model);
  const backoff = backoffAfter(
    backoffs.get(key),
    outcome,
    request_id,
    effects.now(),
  );
  if (backoff) backoffs.set(key, backoff);
  else backoffs.delete(key);
}

/** The tokens may be held by an attempt that lost its executor, and that needs this very slot. */
function reserve(
  attempt: Attempt,
  action: RequestAction,
  effects: Effects,
  slot: HeldSlot,
): Promise<Admission> {
  let keepSlot: (() => void) | undefined;
  return effects
    .reserve(
      attempt,
      action,
      () => (keepSlot = effects.after(slot.lease_ms, slot.stepAside)),
    )
    .finally(() => keepSlot?.());
}
