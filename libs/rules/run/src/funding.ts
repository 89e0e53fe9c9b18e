import {
  MAX_ARTIFACTS,
  type Allowance,
  type Amount,
  type BudgetTerms,
  type Interval,
  type LimitName,
  type TaskName,
} from '@inquest/contracts';
import { present, sum } from '@inquest/prelude';
import { activeSeconds, fixedTokens } from '@inquest/rules/attempt';
import { draftOf } from './answer/draft';
import { unsettledNodes } from './graph';
import { tasksAhead, tasksAt } from './modes';
import { modelFor } from './roles';
import {
  isBaseline,
  jobsOut,
  nodeOf,
  ROOT_ID,
  settingsOf,
  type Node,
  type Run,
} from './state';

/** Once the root has split, this much of each limit is the root's alone. */
export const ROOT_SHARE = { tokens: 0.2, others: 0.25 };
/** Composing and reviewing the root never needs more than these. */
const ROOT_JOBS = 2;
const ROOT_REQUESTS = 6;

/** For each candidate. */
const REVIEW_INPUT_TOKENS = 4000;
/** An amendment and its review each read the candidate, and about this much else. */
const AMENDMENT_EXTRA_TOKENS = 1500;
const CHARACTERS_A_TOKEN = 4;

interface TaskTerms {
  /** Of its node's share. The rest is for the node's later jobs. */
  part: number;
  /** In one round. The last is for the reply. */
  requests: number;
  is_reviewed?: boolean;
}

const SOLVING = { part: 0.7, requests: 16, is_reviewed: true };
const REWRITING = { part: 0.5, requests: 3, is_reviewed: true };
const PLANNING = { part: 0.25, requests: 2 };
const REVIEWING = { part: 1, requests: 2 };

const TERMS: Record<TaskName, TaskTerms> = {
  plan: PLANNING,
  review_plan: PLANNING,
  solve: SOLVING,
  solve_alternative: SOLVING,
  compose: REWRITING,
  correct: REWRITING,
  verify: REVIEWING,
  compare: REVIEWING,
};

function termsFor(run: Run, node: Node, task: TaskName): TaskTerms {
  if (isBaseline(run)) return { part: 1, requests: Infinity };
  return node.amending ? REWRITING : TERMS[task];
}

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

/** In seconds of active time. */
export function deadlines(run: Run): { parts: number; whole: number } {
  const { max_seconds } = settingsOf(run).limits;
  return { parts: max_seconds * (1 - ROOT_SHARE.others), whole: max_seconds };
}

function keptForRoot(run: Run, node: Node): Resources {
  if (node.id === ROOT_ID)
    return { jobs: 0, requests: 0, tokens: 0, seconds: 0 };
  const share = ROOT_SHARE.others;
  const { max_jobs, max_requests, max_tokens, max_seconds } =
    settingsOf(run).limits;
  return {
    jobs: Math.min(ROOT_JOBS, Math.floor(max_jobs * share)),
    requests: Math.min(ROOT_REQUESTS, Math.floor(max_requests * share)),
    tokens: Math.floor(max_tokens * ROOT_SHARE.tokens),
    seconds: max_seconds * share,
  };
}

/** What is left under the ceiling that this node works under. */
function leftFor(run: Run, node: Node): Resources {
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

const sharersOf = (run: Run) =>
  Math.max(1, unsettledNodes(run).filter(({ id }) => id !== ROOT_ID).length);

/** The node's even share of what is left. */
function shareOf(run: Run, node: Node): Amount {
  const { tokens, requests } = leftFor(run, node);
  return {
    tokens: tokens / sharersOf(run),
    requests: requests / sharersOf(run),
  };
}

/** What it takes to amend the node's last candidate and to review that. */
function amendmentCost(run: Run, node: Node): Amount {
  const { candidate, task } = present(node.proposals.at(-1), 'the candidate');
  const models = [modelFor(run, task), modelFor(run, 'verify')].filter(
    ({ metered }) => metered,
  );
  const input =
    Math.ceil(draftOf(candidate).length / CHARACTERS_A_TOKEN) +
    AMENDMENT_EXTRA_TOKENS;
  return {
    tokens: sum(models, ({ overhead_tokens }) => input + overhead_tokens),
    requests: 2,
  };
}

/** The limit that leaves no room for an amendment and its review, if one does. */
export function limitOnAmending(run: Run, node: Node): LimitName | undefined {
  const [left, cost] = [leftFor(run, node), amendmentCost(run, node)];
  if (left.tokens < cost.tokens) return 'max_tokens';
  return left.requests < cost.requests
    ? 'max_requests'
    : exhaustedLimit(run, node, 2);
}

/** A job's part of its node's share, and what the ledger must keep free for the jobs after it. */
export function fund(run: Run, node_id: string, task: TaskName): Funding {
  const node = nodeOf(run, node_id);
  const { limits } = settingsOf(run);
  const [left, kept, share] = [
    leftFor(run, node),
    keptForRoot(run, node),
    shareOf(run, node),
  ];
  const terms = termsFor(run, node, task);
  const part = terms.part / tasksAt(run, node.status).length;
  const artifacts_left =
    MAX_ARTIFACTS -
    run.artifact_ids.size -
    sum(jobsOut(run), (job) => job.allowance.artifacts);
  const for_amendment =
    task === 'verify' ? atMostHalf(amendmentCost(run, node), left) : NOTHING;
  const for_next = terms.is_reviewed
    ? atMostHalf(
        reviewCost(run, node.entries.length + tasksAhead(run, node).length),
        left,
      )
    : for_amendment;
  return {
    allowance: {
      tokens: Math.max(
        0,
        Math.floor(share.tokens * part) - for_amendment.tokens,
      ),
      requests: Math.min(
        terms.requests,
        Math.max(1, Math.floor(share.requests * part)),
      ),
      artifacts: Math.max(
        0,
        Math.floor((artifacts_left / sharersOf(run)) * part),
      ),
    },
    budget: {
      limit: { tokens: limits.max_tokens, requests: limits.max_requests },
      keep_free: {
        tokens: kept.tokens + for_next.tokens,
        requests: kept.requests + for_next.requests,
      },
    },
  };
}

const NOTHING: Amount = { tokens: 0, requests: 0 };

/** A later job never starves this one: an unreviewed answer is worth more than none. */
const atMostHalf = ({ tokens, requests }: Amount, left: Resources): Amount => ({
  tokens: Math.min(tokens, Math.floor(left.tokens / 2)),
  requests: Math.min(requests, Math.floor(left.requests / 2)),
});

function reviewCost(run: Run, candidates: number): Amount {
  const critic = modelFor(run, 'verify');
  const tokens =
    REVIEW_INPUT_TOKENS * candidates +
    fixedTokens(critic, settingsOf(run).limits.max_output_tokens);
  return { tokens: critic.metered ? tokens : 0, requests: 1 };
}
