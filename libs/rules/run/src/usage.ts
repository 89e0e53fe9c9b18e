import { ROLES, type UsageView } from '@inquest/contracts';
import { usageOf, type Attempt } from '@inquest/rules/attempt';
import { ROLE_OF } from './roles';
import { runSpecOf, type Job, type Run } from './state';

/** Roles and nodes that have had no job are left out. `trace_url` holds `{trace_id}`. */
export function usageView(
  run: Run,
  work: readonly { job: Job; attempt: Attempt }[],
  note_taking: Attempt,
  trace_url?: string,
): UsageView {
  const { trace_id } = runSpecOf(run);
  const usageWhere = (test: (job: Job) => boolean) =>
    usageOf(work.filter(({ job }) => test(job)).map(({ attempt }) => attempt));
  return {
    trace_id,
    trace_url: trace_url?.replaceAll('{trace_id}', trace_id) ?? null,
    total: usageWhere(() => true),
    memory: note_taking.spec ? usageOf([note_taking]) : null,
    by_role: ROLES.map((role) => ({
      role,
      ...usageWhere((job) => ROLE_OF[job.task] === role),
    })).filter(({ jobs }) => jobs > 0),
    by_node: Object.keys(run.nodes)
      .map((node_id) => ({
        node_id,
        ...usageWhere((job) => job.node_id === node_id),
      }))
      .filter(({ jobs }) => jobs > 0),
  };
}
