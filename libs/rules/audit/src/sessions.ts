import type { Breach, SessionEvent } from '@inquest/contracts';
import { breach, only, streamsOf, type Logged } from './log';

const requests = (log: readonly Logged[]) =>
  [...streamsOf<SessionEvent>(log, 'session').values()].flatMap((session) =>
    only(session, 'RunRequested'),
  );

export const requestedRunIds = (log: readonly Logged[]): string[] =>
  requests(log).map(({ event }) => event.run_id);

/**
 * The one promise that spans scopes: a run that a session accepted is not lost.
 * `known_run_ids` are those that have started, are about to, or were deleted.
 */
export const auditRequestedRuns = (
  log: readonly Logged[],
  known_run_ids: ReadonlySet<string>,
): Breach[] =>
  requests(log)
    .filter(({ event }) => !known_run_ids.has(event.run_id))
    .map((entry) =>
      breach('no_lost_command', entry, `${entry.event.run_id} never started.`),
    );
