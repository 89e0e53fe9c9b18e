import { Refused, type Admission } from '@inquest/contracts';
import { hasFinalReply, type Attempt } from '../state';
import type { Effects, HeldSlot, RequestAction } from './effects';
import type { Journal } from './journal';
import { throughOutages } from './waits';

/** Reserves, passes the point of no return, sends, and journals what comes back. */
export async function sendRequest(
  action: RequestAction,
  journal: Journal,
  effects: Effects,
  slot: HeldSlot,
): Promise<void> {
  const { request_id, estimate_tokens, hurried } = action;
  const admission = await throughOutages(effects, slot.leave, () =>
    reserve(journal.attempt, action, effects, slot),
  );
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
  journal.note({ type: 'RecordOutcome', request_id, outcome });
  // A final reply is saved with the end of its round, which follows at once.
  if (!hasFinalReply(journal.attempt)) await journal.save();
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
