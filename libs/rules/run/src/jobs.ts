import type { RunEvent, Variant } from '@inquest/contracts';
import { NO_SPEND } from '@inquest/rules/attempt';
import { jobOf, type Job, type Run } from './state';

type JobEvent = Variant<
  RunEvent,
  | 'JobDispatched'
  | 'JobReturned'
  | 'ReplyRejected'
  | 'JobInterrupted'
  | 'JobResumed'
>;

export function evolveJobs(run: Run, event: JobEvent): Run {
  const jobs = { ...run.jobs, [event.job_id]: jobAfter(run, event) };
  return event.type === 'JobReturned'
    ? withRead({ ...run, jobs }, event)
    : { ...run, jobs };
}

export const withRead = (
  run: Run,
  {
    artifact_ids,
    artifacts,
  }: Pick<Variant<RunEvent, 'JobReturned'>, 'artifact_ids' | 'artifacts'>,
): Run => ({
  ...run,
  artifact_ids: new Set([...run.artifact_ids, ...artifact_ids]),
  artifacts: {
    ...run.artifacts,
    ...Object.fromEntries(artifacts.map((artifact) => [artifact.id, artifact])),
  },
});

function jobAfter(run: Run, event: JobEvent): Job {
  if (event.type === 'JobDispatched') {
    return {
      id: event.job_id,
      node_id: event.node_id,
      task: event.task,
      status: 'out',
      round: 1,
      epoch: 0,
      requirement_revision: run.requirement_revision,
      settings_revision: run.settings_revision,
      allowance: event.allowance,
      spend: NO_SPEND,
      intervals: [],
      repairs: 0,
      unknown_outcomes: 0,
    };
  }
  const job = jobOf(run, event.job_id);
  switch (event.type) {
    case 'JobReturned':
      return {
        ...job,
        status: 'done',
        epoch: event.epoch,
        spend: event.spend,
        intervals: event.intervals,
      };
    case 'ReplyRejected':
      return {
        ...job,
        status: 'held',
        fault: event.fault,
        repairs: job.repairs + 1,
      };
    case 'JobInterrupted': {
      const unknown_outcomes =
        job.unknown_outcomes + (event.cause === 'unknown_outcome' ? 1 : 0);
      return { ...job, status: 'held', unknown_outcomes };
    }
    case 'JobResumed':
      return {
        ...job,
        status: 'out',
        round: event.round,
        settings_revision: run.settings_revision,
        allowance: event.allowance,
        fault: undefined,
      };
  }
}
