import type {
  BudgetSummary,
  Interval,
  ReservationView,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { attemptIdOf } from '@inquest/rules/attempt';
import { totalsOf, type Budget, type Reservation } from '@inquest/rules/budget';
import { usedBy } from './funding';
import { attemptIdFor, settingsOf, type Run } from './state';

/**
 * A job's result can reach the planner before its last settlement reaches the ledger, so the
 * ledger speaks for a job only once it has caught up with what the job reported.
 */
export function budgetSummary(
  run: Run,
  budget?: Budget,
  intervals?: Interval[],
): BudgetSummary {
  const byAttempt = new Map<string, Reservation[]>();
  for (const reservation of budget?.reservations.values() ?? []) {
    const attempt_id = attemptIdOf(reservation.request_id);
    byAttempt.set(attempt_id, [
      ...(byAttempt.get(attempt_id) ?? []),
      reservation,
    ]);
  }
  const totals = Object.values(run.jobs).map(({ id, status, spend }) => {
    const ledger = totalsOf(byAttempt.get(attemptIdFor(run, id)) ?? []);
    const hasCaughtUp =
      ledger.requests >= spend.requests &&
      (status === 'out' || ledger.held === 0);
    return hasCaughtUp
      ? ledger
      : {
          spent: spend.tokens,
          estimated: spend.estimated_tokens,
          held: 0,
          requests: spend.requests,
        };
  });
  const { jobs, seconds } = usedBy(run, intervals);
  return {
    limits: settingsOf(run).limits,
    jobs,
    requests: sum(totals, ({ requests }) => requests),
    active_seconds: seconds,
    tokens: {
      spent: sum(totals, ({ spent }) => spent),
      reserved: sum(totals, ({ held }) => held),
      estimated: sum(totals, ({ estimated }) => estimated),
    },
  };
}

export const reservationViews = (budget: Budget): ReservationView[] =>
  [...budget.reservations.values()]
    // A release that found nothing reserved is only a tombstone.
    .filter(({ status, tokens }) => status !== 'released' || tokens > 0)
    .map((reservation) => ({
      request_id: reservation.request_id,
      status: reservation.status,
      reserved_tokens: reservation.tokens,
      charged_tokens:
        reservation.status === 'settled' ? reservation.charged : 0,
      estimated: reservation.status === 'settled' && reservation.estimated,
    }));
