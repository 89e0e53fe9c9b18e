import type { BudgetEvent } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { breach, only, type Breaches, type Logged, type Scope } from './log';

const STEPS = [
  'ReservationQueued',
  'ReservationRefused',
  'TokensReserved',
  'TokensSettled',
  'TokensReleased',
] as const;

/** The latest event of each reservation, by request id. */
type Standing = Map<string, Logged<BudgetEvent>>;

/** No reservation is admitted past its limit, and each ends once. */
export function* auditLedger(
  budget: Logged<BudgetEvent>[],
  { settled }: Scope,
): Breaches {
  const standing: Standing = new Map();
  for (const entry of only(budget, ...STEPS)) {
    const { event } = entry;
    const before = standing.get(event.request_id)?.event;

    if (before && !mayFollow(before, event)) {
      const message = `${event.request_id} had ${event.type} after ${before.type}.`;
      yield breach('reservations_end', entry, message);
    }
    standing.set(event.request_id, entry);
    yield* auditAdmission(entry, standing);
  }

  if (!settled) return;
  for (const entry of standing.values()) {
    const { type, request_id } = entry.event;
    if (type === 'TokensReserved' || type === 'ReservationQueued')
      yield breach('reservations_end', entry, `${request_id} was left open.`);
  }
}

function mayFollow(before: BudgetEvent, event: BudgetEvent): boolean {
  switch (before.type) {
    case 'TokensReleased':
      return false;
    case 'TokensReserved':
      return event.type === 'TokensSettled' || event.type === 'TokensReleased';
    case 'TokensSettled':
      // Confirmed usage replaces an estimate, once.
      return (
        before.estimated && event.type === 'TokensSettled' && !event.estimated
      );
    default:
      return true;
  }
}

function* auditAdmission(
  entry: Logged<BudgetEvent>,
  standing: Standing,
): Breaches {
  if (entry.event.type !== 'TokensReserved') return;
  const { request_id, tokens, terms } = entry.event;
  const counted = [...standing.values()].flatMap(({ event }) =>
    event.type === 'TokensReserved' || event.type === 'TokensSettled'
      ? [event]
      : [],
  );
  const total = {
    // Usage above an estimate can pass the limit. What costs nothing adds nothing to that.
    tokens: tokens === 0 ? 0 : sum(counted, (event) => event.tokens),
    requests: counted.length,
  };
  for (const unit of ['tokens', 'requests'] as const) {
    if (total[unit] <= terms.limit[unit]) continue;
    const message = `${request_id} took spent and held ${unit} to ${total[unit]}, past the limit of ${terms.limit[unit]}.`;
    yield breach('within_budget', entry, message);
  }
}
