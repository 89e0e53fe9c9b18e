import type {
  Admission,
  BudgetEvent,
  BudgetTerms,
  Shortfall,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';

/** `tokens` is what was asked for; a request that was never reserved asked for none. */
export type Reservation = { request_id: string; tokens: number } & (
  | { status: 'queued' | 'held'; terms: BudgetTerms }
  | { status: 'refused'; shortfall: Shortfall }
  | { status: 'settled'; charged: number; estimated: boolean }
  | { status: 'released' }
);

export interface Budget {
  /** In order of arrival, which is the order in which queued ones are served. */
  reservations: ReadonlyMap<string, Reservation>;
}

export function evolveBudget(budget: Budget, event: BudgetEvent): Budget {
  const reservation = reservationAfter(
    event,
    budget.reservations.get(event.request_id)?.tokens ?? 0,
  );
  return {
    reservations: new Map(budget.reservations).set(
      event.request_id,
      reservation,
    ),
  };
}

function reservationAfter(event: BudgetEvent, tokens: number): Reservation {
  const { request_id } = event;
  switch (event.type) {
    case 'TokensReserved':
      return {
        request_id,
        status: 'held',
        tokens: event.tokens,
        terms: event.terms,
      };
    case 'ReservationQueued':
      return {
        request_id,
        status: 'queued',
        tokens: event.tokens,
        terms: event.terms,
      };
    case 'ReservationRefused':
      return {
        request_id,
        status: 'refused',
        tokens: event.tokens,
        shortfall: event.shortfall,
      };
    case 'TokensSettled':
      return {
        request_id,
        status: 'settled',
        tokens,
        charged: event.tokens,
        estimated: event.estimated,
      };
    case 'TokensReleased':
      return { request_id, status: 'released', tokens };
  }
}

export interface Totals {
  spent: number;
  estimated: number;
  held: number;
  /** Settled or held. A released request was never served, and does not count. */
  requests: number;
}

export function totalsOf(reservations: Iterable<Reservation>): Totals {
  const all = [...reservations];
  const settled = all.filter((reservation) => reservation.status === 'settled');
  const held = all.filter((reservation) => reservation.status === 'held');
  return {
    spent: sum(settled, ({ charged }) => charged),
    estimated: sum(settled, ({ charged, estimated }) =>
      estimated ? charged : 0,
    ),
    held: sum(held, ({ tokens }) => tokens),
    requests: settled.length + held.length,
  };
}

export function admissionOf(budget: Budget, request_id: string): Admission {
  const reservation = budget.reservations.get(request_id);
  switch (reservation?.status) {
    case 'held':
      return { status: 'held', tokens: reservation.tokens };
    case 'refused':
      return { status: 'refused', shortfall: reservation.shortfall };
    case 'settled':
    case 'released':
      return { status: 'ended' };
    default:
      return { status: 'queued' };
  }
}
