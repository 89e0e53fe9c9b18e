import {
  attemptStream,
  memoryStream,
  type AttemptEvent,
  type Batch,
  type RebuildResult,
} from '@inquest/contracts';
import {
  DerivedTables,
  scopesAfter,
  searchedQuestion,
  StoredScope,
  type Database,
  type Sql,
  type StreamHead,
} from '@inquest/event-store';
import { attempts, isOpen, queueEntry } from '@inquest/rules/attempt';
import { memories } from '@inquest/rules/memory';
import { deciderOf, replay } from './deciders';

const ROUND_FINISHED: AttemptEvent['type'] = 'RoundFinished';
/** Time for an executor whose row had gone missing to renew its lease before anyone takes over. */
const GRACE_MS = 30_000;

/** Corrects rows in place, one scope at a time, so that lists never go empty and services run on. */
export async function rebuild(
  database: Database,
  { cursor }: Batch,
): Promise<RebuildResult> {
  const { names, next_cursor } = await scopesAfter(database, cursor);
  let corrected_rows = cursor
    ? 0
    : await new DerivedTables(database).dropOrphans();
  for (const name of names) {
    const correct = () =>
      database.transaction(async (sql) => {
        const scope = new StoredScope(sql, name);
        await scope.lock();
        return deriveRows(sql, scope, GRACE_MS);
      });
    const corrected = await correct();
    // An append that waited for the lock cannot see a row that was just restored, and so may
    // leave it behind. A second pass removes it.
    if (corrected > 0) corrected_rows += corrected + (await correct());
  }
  return { scopes: names.length, corrected_rows, next_cursor };
}

/** Makes a scope's listings, notes and queued attempts agree with its events. Returns the rows changed. */
export async function deriveRows(
  sql: Sql,
  scope: StoredScope,
  grace_ms?: number,
): Promise<number> {
  const tables = new DerivedTables(sql);
  const closed_attempt_ids = [];
  let changed = 0;
  for (const head of await scope.streams()) {
    changed += await deriveListing(sql, head);
    if (head.kind === memoryStream.kind) {
      const { state } = await replay(sql, memories, head.stream_id);
      changed += await tables.putNotes(scope.name, state);
    }
    if (head.kind !== attemptStream.kind) continue;
    // Nearly all attempts end in `RoundFinished`. Their journals are most of the store, so they stay unread.
    const journal =
      head.last_type === ROUND_FINISHED
        ? undefined
        : await replay(sql, attempts, head.stream_id);
    if (journal && isOpen(journal.state)) {
      const entry = {
        ...queueEntry(journal.state),
        traceparent: journal.last?.traceparent,
      };
      changed += await tables.enqueue(
        entry,
        journal.state.claimed ? grace_ms : undefined,
      );
    } else closed_attempt_ids.push(head.stream_id);
  }
  return changed + (await tables.dequeue(closed_attempt_ids));
}

async function deriveListing(
  sql: Sql,
  { kind, stream_id: id, last_at }: StreamHead,
): Promise<number> {
  const decider = deciderOf(kind);
  if (!decider?.list) return 0;
  const { state, first } = await replay(sql, decider, id);
  if (!first) return 0;
  const listing = decider.list(state);
  const {
    workspace_id = null,
    session_id = null,
    actor = first.actor,
    title,
    status,
  } = listing;
  return new DerivedTables(sql).putListing({
    kind,
    id,
    workspace_id,
    session_id,
    actor,
    title,
    question: searchedQuestion(listing),
    status,
    created_at: new Date(first.event.at),
    updated_at: last_at,
  });
}
