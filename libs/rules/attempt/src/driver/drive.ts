import {
  isRefusal,
  Refused,
  type AttemptCommand,
  type RoundOutcome,
} from '@inquest/contracts';
import { nextAction, type Action } from '../next';
import { backoffKey } from '../outages/backoff';
import { termsOf } from '../state';
import type { Effects, HeldSlot } from './effects';
import { Journal } from './journal';
import { sendRequest } from './send-request';
import { settlesWithin, throughOutages } from './waits';

/** An attempt that keeps killing its executor must not go on to kill them all. */
const MAX_TAKEOVERS = 4;
/** How long a final reply may wait, unsaved, for the check that ends its round. */
const UNSAVED_REPLY_MS = 1000;

/** Does what the agent loop asks for, and journals it, until the round is over or the slot is lost. */
export async function driveAttempt(
  effects: Effects,
  slot: HeldSlot,
): Promise<void> {
  const stored = await throughOutages(effects, slot.leave, () =>
    effects.load(),
  );
  const journal = new Journal(
    stored,
    slot.claim,
    () => effects.now(),
    (commands) =>
      throughOutages(effects, slot.abandon, () =>
        effects.append([...lostTime(effects, slot), ...commands]),
      ),
  );
  journal.note({ type: 'ClaimAttempt' });
  // A takeover shuts the old owner out before it does anything else.
  if (stored.claimed) await journal.save();
  try {
    if (slot.takeovers > MAX_TAKEOVERS) {
      const message = `${slot.takeovers} executors died or stalled while they worked on it.`;
      throw new Refused({ code: 'internal_error', message });
    }
    while (journal.isOurs && !slot.leave.aborted)
      await perform(
        nextAction(journal.attempt, effects.now(), {
          shared: effects.backoffs.get(
            backoffKey(termsOf(journal.attempt).model),
          ),
          max_wait_ms: slot.max_wait_ms,
        }),
        journal,
        effects,
        slot,
      );
  } catch (error) {
    if (isRefusal(error, 'stale_epoch')) return;
    if (!slot.leave.aborted)
      journal.note({ type: 'FinishRound', outcome: brokenBy(error, effects) });
  }
  await journal.save();
}

/** Asked for at each try of an append, since the append itself may be what stalls. */
function lostTime(effects: Effects, { claim }: HeldSlot): AttemptCommand[] {
  const lost = effects.stalls().filter(({ to }) => to > claim.claimed_at);
  if (lost.length === 0) return [];
  return [
    { type: 'ClaimAttempt', claim },
    ...lost.map(({ from, to }) => ({
      type: 'RecordLostTime' as const,
      claim,
      from: Math.max(from, claim.claimed_at),
      to,
    })),
  ];
}

async function perform(
  action: Action,
  journal: Journal,
  effects: Effects,
  slot: HeldSlot,
): Promise<void> {
  // A run's sources come from the database.
  const read = <Result>(work: () => Promise<Result>) =>
    throughOutages(effects, slot.leave, work);
  switch (action.type) {
    case 'offer_tools':
      return journal.note({
        type: 'OfferTools',
        tools: effects.toolsFor(action.workspace),
      });
    case 'rank': {
      const { workspace, query, limit, can_search } = action;
      const passages = await read(() =>
        effects.handOver(workspace, query, limit, { can_search }),
      );
      return journal.note({ type: 'RecordPassages', ...passages });
    }
    case 'run_tools': {
      const results = await Promise.all(
        action.calls.map((call) =>
          read(() => effects.runTool(action.workspace, call)),
        ),
      );
      return journal.note({ type: 'RecordToolResults', results });
    }
    case 'wait':
      await journal.save({ ...action, type: 'WaitForModel' });
      return slot.stepAside(action.until);
    case 'request':
      return sendRequest(action, journal, effects, slot);
    case 'recheck': {
      const checking = read(() =>
        effects.recheck(action.workspace, action.citations),
      );
      if (!(await settlesWithin(effects, UNSAVED_REPLY_MS, checking)))
        await journal.save();
      return journal.save({
        type: 'FinishRound',
        outcome: { ...action.outcome, rechecked: await checking },
      });
    }
    case 'finish':
      return journal.save({ type: 'FinishRound', outcome: action.outcome });
  }
}

function brokenBy(error: unknown, effects: Effects): RoundOutcome {
  if (error instanceof Refused)
    return { kind: 'broken', message: error.message };
  effects.reportBug(error);
  return {
    kind: 'broken',
    message: "A fault in inquest; the executor's log has the cause.",
  };
}
