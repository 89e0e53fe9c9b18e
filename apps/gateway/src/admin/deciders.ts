import type { StreamType } from '@inquest/contracts';
import { EventStore, type Sql } from '@inquest/event-store';
import { attempts, captures } from '@inquest/rules/attempt';
import { budgets } from '@inquest/rules/budget';
import { alertCaps, exchanges } from '@inquest/rules/chat';
import type { AnyDecider } from '@inquest/rules/decider';
import { deliveries } from '@inquest/rules/delivery';
import { investigations } from '@inquest/rules/investigation';
import { memories } from '@inquest/rules/memory';
import { runs } from '@inquest/rules/run';
import { sessions, threads } from '@inquest/rules/session';
import { workspaces } from '@inquest/rules/workspace';

/** Of every kind of stream. A test fails when contracts defines one that is missing here. */
export const DECIDERS: AnyDecider[] = [
  alertCaps,
  attempts,
  budgets,
  captures,
  deliveries,
  exchanges,
  investigations,
  memories,
  runs,
  sessions,
  threads,
  workspaces,
];

export const STREAMS: StreamType[] = DECIDERS.map(({ stream }) => stream);

export const deciderOf = (kind: string): AnyDecider | undefined =>
  DECIDERS.find(({ stream }) => stream.kind === kind);

/** Folds a stream as a transaction sees it, past every cache. */
export async function replay<State>(
  sql: Sql,
  decider: AnyDecider<State>,
  id: string,
) {
  const recorded = await new EventStore(sql).read(decider.stream, id);
  const state = recorded.reduce(
    (before, { event }) => decider.evolve(before, event),
    decider.initial(id),
  );
  return { state, first: recorded[0], last: recorded.at(-1) };
}
