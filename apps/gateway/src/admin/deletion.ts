import { currentIdentity } from '@inquest/access';
import { Refused, type Deletion } from '@inquest/contracts';
import { StoredScope, type Database } from '@inquest/event-store';
import type { AnyDecider } from '@inquest/rules/decider';
import {
  investigationPhase,
  investigations,
} from '@inquest/rules/investigation';
import { runs } from '@inquest/rules/run';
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
