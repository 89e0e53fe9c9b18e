import type {
  Allowance,
  Artifact,
  Candidate,
  Check,
  Comparison,
  CorrectionOrder,
  Interval,
  NodeStatus,
  Part,
  PauseReason,
  Phase,
  Receipt,
  Report,
  Requirement,
  Review,
  RunInput,
  RunSettings,
  RunSpec,
  Spend,
  StopCause,
  TaskName,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';

export const ROOT_ID = 'N1';

/** A candidate, and what has become of it. */
export interface Proposal {
  node_id: string;
  candidate: Candidate;
  task: TaskName;
  model: string;
  requirement_revision: number;
  review?: Review;
  receipt?: Receipt;
  accepted: boolean;
  /** How many amendments led to it. */
  amendments?: number;
  /** From the run that this one continues. */
  inherited?: boolean;
}

/** What a job handed in: a candidate, or the reason that it has none. */
export type Entry = { task: TaskName } & (
  { candidate_id: string } | { reason: string }
);

export interface Node {
  id: string;
  parent_id: string | null;
  depth: number;
  question: string;
  status: NodeStatus;
  requirement_ids: string[];
  check_ids: string[];
  depends_on: string[];
  /** Every child that it ever had, superseded ones too. */
  child_ids: string[];
  /** The split under review, in force, or last rejected. Empty for a leaf. */
  parts: Part[];
  proposals: Proposal[];
  /** Since the node last began to answer. Its next review is of these. */
  entries: Entry[];
  /** Its parent's split gave it no planner. */
  is_leaf?: boolean;
  /** The candidate that its author is to amend. */
  amending?: string;
  /** The latest. Earlier ones stay in the attempts. */
  comparison?: Comparison;
  /** It gets one, however often it is replanned. */
  correction?: CorrectionOrder;
  replans: number;
  /** Why it was last replanned, or is unresolved. */
  reason?: string;
}

/** One fresh agent, in one role, on one node. */
export interface Job {
  id: string;
  node_id: string;
  task: TaskName;
  /** `held`: back from the executor, and due for another round. */
  status: 'out' | 'held' | 'done';
  round: number;
  epoch: number;
  requirement_revision: number;
  settings_revision: number;
  allowance: Allowance;
  spend: Spend;
  intervals: Interval[];
  /** What its next round must repair. */
  fault?: string;
  repairs: number;
  unknown_outcomes: number;
}

export interface Run {
  id: string;
  /** Unset until the run has started. */
  spec?: RunSpec;
  started_at: number;
  updated_at: number;
  finished_at?: number;
  requirement_revision: number;
  settings_revision: number;
  requirements: Requirement[];
  checks: Check[];
  deliverable: 'answer' | 'plan';
  nodes: Record<string, Node>;
  jobs: Record<string, Job>;
  /** What any job has read, and the search hits that one has cited. Every later job may cite them. */
  artifacts: Record<string, Artifact>;
  /** Every artifact of the run, for its limit. */
  artifact_ids: ReadonlySet<string>;
  limitations: string[];
  inputs: RunInput[];
  /** The run that `restart` puts in its place. */
  next_run_id?: string;
  /** Oldest first. The run goes on once all are answered. */
  pauses: { reason: PauseReason; message: string }[];
  /** From here on no job starts and no result counts; only the report is still to come. */
  stop?: StopCause;
  report?: Report;
}

export const runSpecOf = (run: Run): RunSpec =>
  present(run.spec, 'the spec of the run');

export const settingsOf = (run: Run): RunSettings => runSpecOf(run).settings;

/** The text whose start names the run, in lists and over its report. */
export function titleOf(run: Run): string {
  const { challenge, problem } = runSpecOf(run);
  return challenge?.title ?? problem;
}

export const nodeOf = (run: Run, id: string): Node =>
  present(run.nodes[id], `node ${id}`);

export const proposalOf = (node: Node, candidate_id: string): Proposal =>
  present(
    node.proposals.find(({ candidate }) => candidate.id === candidate_id),
    `candidate ${candidate_id}`,
  );

export const jobOf = (run: Run, id: string): Job =>
  present(run.jobs[id], `job ${id}`);

export const jobsOut = (run: Run): Job[] =>
  Object.values(run.jobs).filter((job) => job.status === 'out');

export const attemptIdFor = (run: Run, job_id: string): string =>
  `${run.id}.${job_id}`;

export function phaseOf(run: Run): Phase {
  if (run.report) return run.report.phase;
  return run.pauses.length > 0 ? 'paused' : 'running';
}

export const hasTools = (run: Run): boolean => runSpecOf(run).tools !== false;

/** A run to compare with: one job of the solver's, with no planner and no critic. */
export const isBaseline = (run: Run): boolean =>
  runSpecOf(run).plain === true || !hasTools(run);
