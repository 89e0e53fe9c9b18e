import { currentIdentity } from '@inquest/access';
import {
  alertCapStream,
  sessionStream,
  type PruneBody,
  type Pruned,
  type PruneResult,
} from '@inquest/contracts';
import {
  deletedScopes,
  expireRecords,
  scopesAfter,
  StoredScope,
  type Database,
  type Sql,
  type StreamHead,
} from '@inquest/event-store';
import { CAP_WINDOW_MS } from '@inquest/rules/chat';
import { sessions } from '@inquest/rules/session';
import { timestamp } from '@inquest/text';
import { replay } from './deciders';
import { INVESTIGATION, RUN } from './deletion';

export async function prune(
  database: Database,
  { older_than_seconds, dry_run, cursor }: PruneBody,
): Promise<PruneResult> {
  const cutoff = Date.now() - older_than_seconds * 1000;
  const { names, next_cursor } = await scopesAfter(database, cursor);
  const items: Pruned[] = [];
  const expired = cursor ? {} : await expireRecords(database, dry_run);
  for (const name of names) {
    await database.transaction(async (sql) => {
      const scope = new StoredScope(sql, name);
      await scope.lock();
      const heads = await scope.streams();
      const finished = await finishedBy(cutoff, sql, scope, heads);
      const records = finished
        ? undefined
        : await outlived(cutoff, sql, scope, heads);
      if (finished) items.push(finished);
      if (records) expired[records] = (expired[records] ?? 0) + 1;
      if (dry_run) return;
      if (finished) await scope.delete(currentIdentity().actor);
      if (records) await scope.erase();
    });
  }
  return { items, expired, next_cursor };
}

/** Judged from the events, not from a listing that could be wrong. */
async function finishedBy(
  cutoff: number,
  sql: Sql,
  scope: StoredScope,
  heads: StreamHead[],
): Promise<Pruned | undefined> {
  const id = scope.name;
  const what = [RUN, INVESTIGATION].find(({ decider }) =>
    heads.some(({ kind }) => kind === decider.stream.kind),
  );
  const last_at = Math.max(...heads.map((head) => head.last_at.getTime()));
  if (!what || last_at > cutoff || !(await scope.isSettled())) return undefined;
  const { state } = await replay(sql, what.decider, id);
  if (!what.isFinished(state)) return undefined;
  const title = what.decider.list?.(state).title ?? '';
  return { id, title, last_activity_at: timestamp(last_at) };
}

/** What to count the scope as, if it is a stream that has nothing left to remember. */
async function outlived(
  cutoff: number,
  sql: Sql,
  scope: StoredScope,
  [head]: StreamHead[],
): Promise<string | undefined> {
  if (!head) return undefined;
  const last_at = head.last_at.getTime();
  if (head.kind === alertCapStream.kind)
    return last_at < Date.now() - CAP_WINDOW_MS ? 'alert_caps' : undefined;
  const isIdleSession =
    head.kind === sessionStream.kind &&
    last_at <= cutoff &&
    (await scope.isSettled());
  return isIdleSession && (await leadsNowhere(cutoff, sql, head.stream_id))
    ? 'sessions'
    : undefined;
}

/** A session goes only with the last of its work, and never while it keeps a problem. */
async function leadsNowhere(
  cutoff: number,
  sql: Sql,
  session_id: string,
): Promise<boolean> {
  const { state } = await replay(sql, sessions, session_id);
  if (state.held_run_id) return false;
  const work = state.run_ids.concat(state.investigation_id ?? []);
  const deleted = await deletedScopes(sql, work);
  for (const id of work.filter((each) => !deleted.has(each))) {
    const scope = new StoredScope(sql, id);
    if (!(await finishedBy(cutoff, sql, scope, await scope.streams())))
      return false;
  }
  return true;
}
