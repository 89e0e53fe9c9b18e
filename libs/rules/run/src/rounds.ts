import {
  MAX_ARTIFACTS,
  QUOTA_SPENT,
  type Artifact,
  type FaultCause,
  type RoundResult,
  type RunEvent,
} from '@inquest/contracts';
import { PASSING, type Replied } from '@inquest/rules/attempt';
import { checkReferences } from '@inquest/rules/evidence';
import { abridge } from '@inquest/text';
import { isSettled } from './graph';
import { withRead } from './jobs';
import { pause } from './pauses';
import { ROLE_OF } from './roles';
import {
  attemptIdFor,
  jobsOut,
  nodeOf,
  settingsOf,
  type Job,
  type Node,
  type Run,
} from './state';
import { limitReached } from './stop';
import { giveUp } from './tasks/task';
import { taskOf } from './tasks/tasks';

/** These say nothing about the job: its model needs a person, or has been away for too long. */
const PAUSES: FaultCause[] = [
  ...PASSING,
  'bad_key',
  'quota_spent',
  'model_gone',
  'bad_settings',
];
const MAX_UNATTENDED_RETRIES = 2;

/** What a job's round does to the run. What it spent always counts, even when its result does not. */
export function recordRound(run: Run, result: RoundResult): RunEvent[] {
  const { round, epoch, spend, intervals } = result;
  const job = jobsOut(run).find(
    ({ id }) => attemptIdFor(run, id) === result.attempt_id,
  );
  if (job?.round !== round) return [];
  const artifacts = toKeep(run, result);
  const artifact_ids = artifacts
    .map(({ id }) => id)
    .filter((id) => !run.artifact_ids.has(id));
  const returned: RunEvent = {
    type: 'JobReturned',
    job_id: job.id,
    round,
    epoch,
    spend,
    intervals,
    artifact_ids,
    artifacts,
  };
  const node = nodeOf(run, job.node_id);
  const isOutdated =
    job.requirement_revision !== run.requirement_revision ||
    job.settings_revision !== run.settings_revision;
  if (isSettled(node) || isOutdated) return [returned];
  // Judged against what is left now that the job's own spending is known.
  const spent = {
    ...withRead(run, { artifact_ids, artifacts }),
    jobs: { ...run.jobs, [job.id]: { ...job, spend, intervals } },
  };
  const skipped = (result.skipped ?? [])
    .filter((text) => !run.limitations.includes(text))
    .map((text): RunEvent => ({
      type: 'LimitationNoted',
      node_id: node.id,
      text,
    }));
  return [returned, ...skipped, ...followOutcome(spent, node, job, result)];
}

/** All that the job read, and as many of the search hits that its reply cites as the run has room for. */
function toKeep(run: Run, { artifacts, outcome }: RoundResult): Artifact[] {
  const fresh = artifacts.filter(({ id }) => !(id in run.artifacts));
  const read = fresh.filter(({ in_passing }) => !in_passing);
  const { citations } = checkReferences(
    outcome.kind === 'replied' ? outcome.text : '',
    artifacts,
  );
  const hits = fresh.filter(
    ({ id, in_passing }) =>
      in_passing && citations.some(({ artifact_id }) => artifact_id === id),
  );
  return [
    ...read,
    ...hits.slice(
      0,
      Math.max(0, MAX_ARTIFACTS - run.artifact_ids.size - read.length),
    ),
  ];
}

/** The run's artifacts, with the job's own last: those are the lines that it means. */
function citableBy(run: Run, own: Artifact[]): Artifact[] {
  const ids = new Set(own.map(({ id }) => id));
  return [
    ...Object.values(run.artifacts).filter(({ id }) => !ids.has(id)),
    ...[...ids].flatMap((id) => run.artifacts[id] ?? []),
  ];
}

export function recordWait(
  run: Run,
  { attempt_id, reason }: { attempt_id: string; reason: string },
): RunEvent[] {
  const job = jobsOut(run).find(
    ({ id }) => attemptIdFor(run, id) === attempt_id,
  );
  return job && !run.stop
    ? [{ type: 'JobWaiting', job_id: job.id, reason }]
    : [];
}

function followOutcome(
  run: Run,
  node: Node,
  job: Job,
  { outcome, artifacts }: RoundResult,
): RunEvent[] {
  const role = ROLE_OF[job.task];
  const fail = (reason: string) => [giveUp(run, node, job.task, reason)];
  switch (outcome.kind) {
    case 'replied': {
      const judged = taskOf(run, job).judge({
        run,
        node,
        job,
        reply: outcome,
        artifacts: citableBy(run, artifacts),
      });
      const events =
        'value' in judged
          ? judged.value
          : [reject(run, node, job, outcome, judged.fault)];
      return [...noteLimitations(run, node, job, outcome), ...events];
    }
    case 'faulted':
      if (!PAUSES.includes(outcome.cause)) {
        return fail(`The ${role}'s request failed: ${outcome.message}`);
      }
      return [
        { type: 'JobInterrupted', job_id: job.id, cause: 'model_unavailable' },
        ...pause(run, 'model_unavailable', outcome.message),
      ];
    case 'unknown':
      return [
        { type: 'JobInterrupted', job_id: job.id, cause: 'unknown_outcome' },
        ...afterUnknown(run, job),
      ];
    case 'over_budget':
      return fail(
        outcome.limit === 'daily_tokens'
          ? QUOTA_SPENT
          : limitReached(run, outcome.limit),
      );
    case 'broken':
      return fail(`The ${role} could not work: ${outcome.message}`);
    case 'cancelled':
      return fail(`The ${role} was stopped.`);
  }
}

function reject(
  run: Run,
  node: Node,
  job: Job,
  { hurried }: Replied,
  fault: string,
): RunEvent {
  if (job.repairs === 0)
    return { type: 'ReplyRejected', job_id: job.id, fault };
  const role = ROLE_OF[job.task];
  const looping =
    hurried === 'not_learning'
      ? `The ${role} kept repeating its reads and was stopped. `
      : '';
  return giveUp(
    run,
    node,
    job.task,
    `${looping}The ${role}'s reply was still faulty after a repair. ${fault}`,
  );
}

function noteLimitations(
  run: Run,
  node: Node,
  job: Job,
  { hurried, warnings }: Replied,
): RunEvent[] {
  const who = `The ${ROLE_OF[job.task]} for "${abridge(node.question, 80)}"`;
  const texts = [...warnings];
  if (hurried === 'not_learning')
    texts.push(`${who} kept repeating its reads and was stopped.`);
  return texts
    .filter((text) => !run.limitations.includes(text))
    .map((text) => ({ type: 'LimitationNoted', node_id: node.id, text }));
}

/** Sending it again may be paid for twice, so that takes consent, given now or when the run began. */
function afterUnknown(run: Run, job: Job): RunEvent[] {
  const { on_unknown } = settingsOf(run);
  if (on_unknown === 'retry' && job.unknown_outcomes < MAX_UNATTENDED_RETRIES)
    return [];
  if (on_unknown !== 'pause')
    return [{ type: 'RunStopped', cause: 'finished_early' }];
  const message =
    `An executor died while the ${ROLE_OF[job.task]}'s request was in flight, so nobody knows ` +
    'whether the provider served it. It stays charged at its estimate.';
  return pause(run, 'unknown_outcome', message);
}
