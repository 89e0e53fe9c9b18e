import {
  isOutage,
  runStream,
  type AuditResult,
  type Batch,
  type Breach,
} from '@inquest/contracts';
import {
  EventStore,
  knownStreams,
  scopesAfter,
  StoredScope,
  type Database,
  type Sql,
} from '@inquest/event-store';
import {
  auditRequestedRuns,
  auditScope,
  requestedRunIds,
  type Logged,
} from '@inquest/rules/audit';
import { deciderOf } from './deciders';

/** Holds one scope in memory at a time, and sees it as of one moment. */
export async function audit(
  database: Database,
  { cursor }: Batch,
): Promise<AuditResult> {
  const { names, next_cursor } = await scopesAfter(database, cursor);
  const result: AuditResult = {
    scopes: names.length,
    unsettled: 0,
    breaches: [],
    next_cursor,
  };
  for (const name of names) {
    await database.snapshot(async (sql) => {
      const scope = new StoredScope(sql, name);
      const settled = await scope.isSettled();
      if (!settled) result.unsettled++;
      result.breaches.push(...(await breachesIn(sql, scope, settled)));
    });
  }
  return result;
}

async function breachesIn(
  sql: Sql,
  scope: StoredScope,
  settled: boolean,
): Promise<Breach[]> {
  const store = new EventStore(sql);
  const log: Logged[] = [];
  for (const { kind, stream_id } of await scope.streams()) {
    const stream = deciderOf(kind)?.stream;
    try {
      for (const { version, event } of stream
        ? await store.read(stream, stream_id)
        : [])
        log.push({ kind, stream_id, version, event });
    } catch (error) {
      if (isOutage(error)) throw error;
      const message = `The stream cannot be read: ${String(error)}`;
      return [{ guarantee: 'whole_log', kind, stream_id, version: 1, message }];
    }
  }
  const known = await knownStreams(sql, runStream.kind, requestedRunIds(log));
  return [...auditScope(log, { settled }), ...auditRequestedRuns(log, known)];
}
