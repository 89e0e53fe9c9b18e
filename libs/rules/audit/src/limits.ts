import type { LimitName, RunEvent } from '@inquest/contracts';
import {
  breach,
  only,
  settingsUpTo,
  specOf,
  type Breaches,
  type Logged,
  type Scope,
} from './log';

function* within(
  run: Logged<RunEvent>[],
  entry: Logged,
  name: LimitName,
  reached: number,
): Breaches {
  const settings = settingsUpTo(
    run,
    entry.kind === 'run' ? entry.version : Infinity,
  );
  // A split or a reservation may have been admitted before new settings lowered the limit.
  const binding =
    name === 'max_jobs' || name === 'max_agents'
      ? settings.slice(-1)
      : settings;
  const limit = Math.max(...binding.map(({ limits }) => limits[name]));
  if (binding.length === 0 || reached <= limit) return;
  const message = `${entry.event.type} reached ${reached}, but ${name} is ${limit}.`;
  yield breach('within_limits', entry, message);
}

export function* auditJobLimits(run: Logged<RunEvent>[]): Breaches {
  const out = new Set<string>();
  let jobs = 0;
  for (const entry of only(run, 'JobDispatched', 'JobResumed', 'JobReturned')) {
    const { type, job_id } = entry.event;
    if (type === 'JobDispatched') yield* within(run, entry, 'max_jobs', ++jobs);
    if (type === 'JobReturned') out.delete(job_id);
    else yield* within(run, entry, 'max_agents', out.add(job_id).size);
  }
}

export function* auditGraphLimits(run: Logged<RunEvent>[]): Breaches {
  const inherited = specOf(run)?.inheritance?.nodes ?? [];
  const depths = new Map(inherited.map(({ id, depth }) => [id, depth]));
  let nodes = Math.max(inherited.length, 1);
  for (const entry of only(run, 'SplitApproved')) {
    const { node_id, child_ids } = entry.event;
    const depth = (depths.get(node_id) ?? 0) + 1;
    for (const child_id of child_ids) depths.set(child_id, depth);
    yield* within(run, entry, 'max_depth', depth);
    yield* within(run, entry, 'max_children', child_ids.length);
    yield* within(run, entry, 'max_nodes', (nodes += child_ids.length));
  }
}

/** The ledger holds a reservation to the limits that it brings, so those must be the run's. */
export function* auditSpendLimits(
  run: Logged<RunEvent>[],
  { budgets }: Scope,
): Breaches {
  const budget = budgets.get(run[0]?.stream_id ?? '') ?? [];
  for (const entry of only(budget, 'TokensReserved')) {
    const { tokens, requests } = entry.event.terms.limit;
    yield* within(run, entry, 'max_tokens', tokens);
    yield* within(run, entry, 'max_requests', requests);
  }
}
