import type { AttemptView } from '@inquest/contracts';
import {
  activeSeconds,
  artifactsOf,
  spendOf,
  type Attempt,
} from '@inquest/rules/attempt';
import { modelFor, ROLE_OF } from './roles';
import type { Job, Run } from './state';

export function attemptView(run: Run, job: Job, attempt: Attempt): AttemptView {
  const { outcome, requests } = attempt;
  return {
    id: attempt.id,
    job_id: job.id,
    node_id: job.node_id,
    role: ROLE_OF[job.task],
    task: job.task,
    model: (attempt.terms?.model ?? modelFor(run, job.task)).name,
    status: outcome?.kind ?? (attempt.claimed ? 'running' : 'queued'),
    rounds: job.round,
    epoch: attempt.epoch,
    spend: spendOf(requests),
    active_seconds: activeSeconds(attempt.intervals),
    tool_calls: requests.flatMap(({ calls }) =>
      calls.map(({ name, input }) => ({ name, input })),
    ),
    artifact_ids: attempt.spec ? artifactsOf(attempt).map(({ id }) => id) : [],
    reply: outcome?.kind === 'replied' ? outcome.text : null,
    fault: outcome && 'message' in outcome ? outcome.message : null,
  };
}
