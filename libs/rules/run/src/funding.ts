import {
  MAX_ARTIFACTS,
  type Allowance,
  type BudgetTerms,
  type Interval,
  type LimitName,
  type TaskName,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { activeSeconds, fixedTokens } from '@inquest/rules/attempt';
import { unsettledNodes } from './graph';
import { tasksAhead, tasksAt } from './modes';
import { modelFor } from './roles';
import {
  jobsOut,
  nodeOf,
  ROOT_ID,
  settingsOf,
  type Node,
  type Run,
} from './state';

/** Once the root has split, this much of each limit is the root's alone. */
export const ROOT_SHARE = 0.25;
/** Composing and reviewing the root never needs more than these. */
const ROOT_JOBS = 2;
const ROOT_REQUESTS = 6;

/** For each candidate. */
const REVIEW_INPUT_TOKENS = 4000;
const MAX_REQUESTS_A_ROUND = 16;

const ANSWERING: TaskName[] = [
  'solve',
  'solve_alternative',
  'compose',
  'correct',
];

/** The part of its node's share that a job may use. The rest is for the node's later jobs. */
const TASK_SHARE: Record<TaskName, number> = {
  plan: 1 / 4,
  review_plan: 1 / 4,
  solve: 2 / 3,
  solve_alternative: 2 / 3,
  compose: 2 / 3,
  correct: 2 / 3,
  verify: 1,
  compare: 1,
};

/** The limits that are used up as a run goes. */
export interface Resources {
  jobs: number;
  requests: number;
  tokens: number;
  seconds: number;
}

export interface Funding {
  allowance: Allowance;
  budget: BudgetTerms;
}

/** What the run has used, as far as its jobs have reported. */
export function usedBy(run: Run, unreported: Interval[] = []): Resources {
  const jobs = Object.values(run.jobs);
  return {
    jobs: jobs.length,
    requests: sum(jobs, ({ spend }) => spend.requests),
    tokens: sum(jobs, ({ spend }) => spend.tokens),
    seconds: activeSeconds([
      ...jobs.flatMap(({ intervals }) => intervals),
      ...unreported,
    ]),
  };
}

function keptForRoot(run: Run, node: Node): Resources {
  const share = node.id === ROOT_ID ? 0 : ROOT_SHARE;
  const { max_jobs, max_requests, max_tokens, max_seconds } =
    settingsOf(run).limits;
  return {
    jobs: Math.min(ROOT_JOBS, Math.floor(max_jobs * share)),
    requests: Math.min(ROOT_REQUESTS, Math.floor(max_requests * share)),
    tokens: Math.floor(max_tokens * share),
    seconds: max_seconds * share,
  };
}

/** What is left under the ceiling that this node works under. */
export function leftFor(run: Run, node: Node): Resources {
  const { limits } = settingsOf(run);
  const [used, kept] = [usedBy(run), keptForRoot(run, node)];
  return {
    jobs: limits.max_jobs - kept.jobs - used.jobs,
    requests: limits.max_requests - kept.requests - used.requests,
    tokens: limits.max_tokens - kept.tokens - used.tokens,
    seconds: limits.max_seconds - kept.seconds - used.seconds,
  };
}

/** The limit that stops another round on this node, if one does. */
export function exhaustedLimit(
  run: Run,
  node: Node,
  jobs_needed: number,
): LimitName | undefined {
  const left = leftFor(run, node);
  if (left.tokens <= 0) return 'max_tokens';
  if (left.requests <= 0) return 'max_requests';
  if (left.seconds <= 0) return 'max_seconds';
  return jobs_needed > Math.max(0, left.jobs) ? 'max_jobs' : undefined;
}

/** The allowance formula, as docs/runs.md states it. */
export function fund(run: Run, node_id: string, task: TaskName): Funding {
  const node = nodeOf(run, node_id);
  const { limits } = settingsOf(run);
  const [left, kept] = [leftFor(run, node), keptForRoot(run, node)];
  const sharers = Math.max(
    1,
    unsettledNodes(run).filter(({ id }) => id !== ROOT_ID).length,
  );
  const side_by_side = tasksAt(run, node.status).length;
  const share = (amount: number) =>
    Math.floor((amount / sharers / side_by_side) * TASK_SHARE[task]);
  const artifactsLeft =
    MAX_ARTIFACTS -
    run.artifact_ids.size -
    sum(jobsOut(run), (job) => job.allowance.artifacts);
  const forCritic = ANSWERING.includes(task)
    ? reviewCost(run, left, node.entries.length + tasksAhead(run, node).length)
    : { tokens: 0, requests: 0 };
  return {
    allowance: {
      tokens: share(left.tokens),
      requests: Math.min(
        MAX_REQUESTS_A_ROUND,
        Math.max(1, share(left.requests)),
      ),
      artifacts: Math.max(0, share(artifactsLeft)),
    },
    budget: {
      limit: { tokens: limits.max_tokens, requests: limits.max_requests },
      keep_free: {
        tokens: kept.tokens + forCritic.tokens,
        requests: kept.requests + forCritic.requests,
      },
    },
  };
}

/** Never more than half of what is left: an unreviewed answer is worth more than none. */
function reviewCost(run: Run, left: Resources, candidates: number) {
  const critic = modelFor(run, 'verify');
  const tokens =
    REVIEW_INPUT_TOKENS * candidates +
    fixedTokens(critic, settingsOf(run).limits.max_output_tokens);
  return {
    tokens: critic.metered ? Math.min(tokens, Math.floor(left.tokens / 2)) : 0,
    requests: Math.min(1, Math.floor(left.requests / 2)),
  };
}
