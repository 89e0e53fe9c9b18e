import {
  budgetStream,
  type BudgetCommand,
  type BudgetEvent,
  type BudgetTerms,
  type Quota,
} from '@inquest/contracts';
import {
  emit,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { quotaVerdict } from './quota';
import { evolveBudget, totalsOf, type Budget } from './state';

interface Ask {
  request_id: string;
  tokens: number;
  terms: BudgetTerms;
  quota?: Quota;
}

function admit(
  budget: Budget,
  { request_id, tokens, terms, quota }: Ask,
  othersWait: boolean,
): BudgetEvent {
  const { spent, held, requests } = totalsOf(budget.reservations.values());
  const available_tokens = terms.limit.tokens - terms.keep_free.tokens - spent;
  const noRequestLeft =
    requests >= terms.limit.requests - terms.keep_free.requests;
  if (noRequestLeft || tokens > available_tokens) {
    const limit = noRequestLeft ? 'max_requests' : 'max_tokens';
    return {
      type: 'ReservationRefused',
      request_id,
      tokens,
      shortfall: { limit, available_tokens },
    };
  }
  // Holds usually settle far below their estimate, so waiting for them often makes room.
  const mustWait = othersWait || tokens > available_tokens - held;
  return {
    type: mustWait ? 'ReservationQueued' : 'TokensReserved',
    request_id,
    tokens,
    terms,
    ...(quota && { quota }),
  };
}

/** Ends a reservation, and lets those that wait have what it freed. */
function end(budget: Budget, ending: BudgetEvent): Decision<BudgetEvent> {
  const events = [ending];
  budget = evolveBudget(budget, ending);
  let othersWait = false;
  for (const reservation of [...budget.reservations.values()]) {
    if (reservation.status !== 'queued') continue;
    const event = admit(budget, reservation, othersWait);
    if (event.type === 'ReservationQueued') {
      othersWait = true;
      continue;
    }
    events.push(event);
    budget = evolveBudget(budget, event);
  }
  return { events };
}

function decide(budget: Budget, command: BudgetCommand): Decision<BudgetEvent> {
  const known = budget.reservations.get(command.request_id);
  switch (command.type) {
    case 'ReserveTokens': {
      // A refused request may ask again for less. A released one is a tombstone.
      if (known && known.status !== 'refused') return unchanged;
      const { request_id, tokens, quota } = command;
      const verdict = quotaVerdict(quota, tokens);
      if (verdict === 'wait') return unchanged;
      if (verdict === 'spent')
        return emit({
          type: 'ReservationRefused',
          request_id,
          tokens,
          shortfall: { limit: 'daily_tokens', available_tokens: 0 },
        });
      const othersWait = [...budget.reservations.values()].some(
        ({ status }) => status === 'queued',
      );
      return emit(admit(budget, command, othersWait));
    }
    case 'SettleTokens': {
      const confirmsEstimate =
        known?.status === 'settled' && known.estimated && !command.estimated;
      if (known?.status === 'settled' && !confirmsEstimate) return unchanged;
      return end(budget, { ...command, type: 'TokensSettled' });
    }
    case 'ReleaseTokens':
      if (known?.status === 'settled' || known?.status === 'released')
        return unchanged;
      return end(budget, { ...command, type: 'TokensReleased' });
  }
}

export const budgets: Decider<Budget, BudgetCommand, BudgetEvent> = {
  stream: budgetStream,
  initial: () => ({ reservations: new Map() }),
  decide,
  evolve: evolveBudget,
};
