import { currentIdentity } from '@inquest/access';
import {
  Refused,
  type Deletion,
  type PruneBody,
  type Pruned,
  type PruneResult,
} from '@inquest/contracts';
import {
  scopesAfter,
  StoredScope,
  type Database,
  type Sql,
} from '@inquest/event-store';
import type { AnyDecider } from '@inquest/rules/decider';
import {
  investigationPhase,
  investigations,
} from '@inquest/rules/investigation';
import { runs } from '@inquest/rules/run';
import { timestamp } from '@inquest/text';
import { replay } from './deciders';

/** A stream that gives its id to a scope, which can be deleted whole. */
export interface Deletable<State = unknown> {
  decider: AnyDecider<State>;
  isFinished(state: State): boolean;
  /** Why it must be finished first, if it must. */
  unfinished?(id: string): Refused;
}

const deletable = <State>(definition: Deletable<State>): Deletable =>
  definition;

export const RUN = deletable({
  decider: runs,
  isFinished: (run) => run.report !== undefined,
  unfinished: (id) =>
    new Refused({
      code: 'run_unfinished',
      message: `Run ${id} has not finished. Cancel it first, or wait for its report.`,
    }),
});

export const INVESTIGATION = deletable({
  decider: investigations,
  isFinished: (investigation) =>
    investigationPhase(investigation) === 'concluded',
});

const DELETABLE = [RUN, INVESTIGATION];

export function deleteWhole(
  database: Database,
  what: Deletable,
  id: string,
): Promise<Deletion> {
  return database.transaction(async (sql) => {
    const scope = new StoredScope(sql, id);
    await scope.lock();
    const { state, first } = await replay(sql, what.decider, id);
    if (!first) {
      const message = `There is no ${what.decider.stream.kind} ${id}. \`inquest list\` shows those there are.`;
      throw new Refused({ code: 'not_found', message });
    }
    if (what.unfinished && !what.isFinished(state)) throw what.unfinished(id);
    const deleted_at = await scope.delete(currentIdentity().actor);
    return { id, deleted_at: deleted_at.toISOString() };
  });
}

export async function prune(
  database: Database,
  { older_than_seconds, dry_run, cursor }: PruneBody,
): Promise<PruneResult> {
  const cutoff = Date.now() - older_than_seconds * 1000;
  const { names, next_cursor } = await scopesAfter(database, cursor);
  const items: Pruned[] = [];
  for (const name of names) {
    const pruned = await database.transaction(async (sql) => {
      const scope = new StoredScope(sql, name);
      await scope.lock();
      const found = await finishedBy(cutoff, sql, scope);
      if (found && !dry_run) await scope.delete(currentIdentity().actor);
      return found;
    });
    if (pruned) items.push(pruned);
  }
  return { items, next_cursor };
}

/** Judged from the events, not from a listing that could be wrong. */
async function finishedBy(
  cutoff: number,
  sql: Sql,
  scope: StoredScope,
): Promise<Pruned | undefined> {
  const id = scope.name;
  const heads = await scope.streams();
  const what = DELETABLE.find(({ decider }) =>
    heads.some(({ kind }) => kind === decider.stream.kind),
  );
  const last_at = Math.max(...heads.map((head) => head.last_at.getTime()));
  if (!what || last_at > cutoff || !(await scope.isSettled())) return undefined;
  const { state } = await replay(sql, what.decider, id);
  if (!what.isFinished(state)) return undefined;
  const title = what.decider.list?.(state).title ?? '';
  return { id, title, last_activity_at: timestamp(last_at) };
}
