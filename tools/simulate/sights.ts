import type { AttemptEvent, BudgetEvent, RunEvent } from '@inquest/contracts';
import type { Logged } from '@inquest/rules/audit';

/** What happened, by name. It shows which paths the seeds have reached. */
export const sightsIn = (log: Logged[]): string[] =>
  log.flatMap(({ event }) => [
    event.type,
    ...detailsOf(event as RunEvent | AttemptEvent | BudgetEvent),
  ]);

function detailsOf(event: RunEvent | AttemptEvent | BudgetEvent): string[] {
  switch (event.type) {
    case 'RunPaused':
      return [`paused as ${event.reason}`];
    case 'ReservationRefused':
      return [`refused by ${event.shortfall.limit}`];
    case 'RunFinished':
      return event.report.claims.flatMap(({ status, citations }) => [
        `claims ${status}`,
        ...citations.map(({ kind }) => `cited a ${kind}`),
      ]);
    default:
      return [];
  }
}
