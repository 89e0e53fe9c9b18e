import { z } from 'zod';
import { Allowance, Interval, RoundResult, Spend } from '../attempt/spec';
import { BudgetTerms } from '../budget/stream';
import { variant, type StreamType } from '../stream';
import { Artifact } from '../workspace/evidence';
import { TracedCitation } from '../workspace/history';
import {
  Candidate,
  ChoiceName,
  Deliverable,
  Part,
  PauseReason,
  Receipt,
  Requirement,
  Review,
  StopCause,
  TaskName,
} from './graph';
import { Check, Comparison, CorrectionOrder } from './quality';
import { Report } from './report';
import { RunSettings, RunSpec } from './spec';

const node_id = z.string();
const job_id = z.string();
const reason = z.string();
const input_ids = z.array(z.string());
const said = { text: z.string(), author_id: z.string().optional() };
const funding = { allowance: Allowance, budget: BudgetTerms };

export const RunCommand = z.discriminatedUnion('type', [
  variant('StartRun', { spec: RunSpec }),
  variant('PauseRun', {}),
  variant('ResumeRun', {
    choice: z.string().optional(),
    /** To hold from here on. */
    settings: RunSettings.optional(),
    /** The run that `restart` would start. */
    next_run_id: z.string().optional(),
  }),
  variant('AddInput', { ...said, as_constraint: z.boolean().optional() }),
  variant('CancelRun', {}),
  variant('RecordRound', { result: RoundResult }),
  variant('RecordWait', { attempt_id: z.string(), reason: z.string() }),
  variant('RecordDeadLetter', { message_id: z.string() }),
  /** A timer. The planner adds the intervals of the jobs that are still out. */
  variant('CheckClock', { intervals: z.array(Interval).optional() }),
  /** The planner adds the citations as they now stand, unless it cannot have them in time. */
  variant('FinishRun', { citations: z.array(TracedCitation).optional() }),
]);
export type RunCommand = z.infer<typeof RunCommand>;

export const RunEvent = z.discriminatedUnion('type', [
  variant('RunStarted', { spec: RunSpec }),
  variant('RequirementsListed', {
    requirements: z.array(Requirement),
    deliverable: Deliverable,
  }),
  variant('ChecksWritten', { checks: z.array(Check) }),

  variant('JobDispatched', { job_id, node_id, task: TaskName, ...funding }),
  variant('JobReturned', {
    job_id,
    round: z.int(),
    epoch: z.int(),
    spend: Spend,
    intervals: z.array(Interval),
    artifact_ids: z.array(z.string()),
    /** Those that are new to the run. Any later job may cite them. */
    artifacts: z.array(Artifact).default([]),
  }),
  variant('ReplyRejected', { job_id, fault: z.string() }),
  /** Its model has begun to fail. The job tries again by itself. */
  variant('JobWaiting', { job_id, reason: z.string() }),
  variant('JobInterrupted', {
    job_id,
    cause: z.enum(['model_unavailable', 'unknown_outcome']),
  }),
  variant('JobResumed', {
    job_id,
    round: z.int(),
    fault: z.string().optional(),
    ...funding,
  }),
  variant('LimitationNoted', { node_id, text: z.string() }),

  variant('LeafProposed', { node_id }),
  variant('LeafChosen', { node_id }),
  variant('SplitProposed', { node_id, parts: z.array(Part) }),
  variant('SplitApproved', { node_id, child_ids: z.array(z.string()) }),
  variant('DependenciesSettled', { node_id }),
  variant('ChildrenSettled', { node_id }),
  variant('CandidateProposed', {
    node_id,
    job_id,
    candidate: Candidate,
    artifacts: z.array(Artifact),
  }),
  variant('DraftAbandoned', { node_id, task: TaskName, reason }),
  variant('CandidatesCompared', { node_id, comparison: Comparison }),
  variant('CorrectionOrdered', { node_id, order: CorrectionOrder }),
  variant('CandidateReviewed', { node_id, review: Review, receipt: Receipt }),
  variant('AmendmentOrdered', { node_id, candidate_id: z.string() }),
  variant('NodeAccepted', { node_id, candidate_id: z.string() }),
  variant('NodeReplanned', { node_id, reason }),
  variant('NodeLeftUnresolved', { node_id, reason }),

  variant('InputSaved', { input_id: z.string(), ...said }),
  variant('ConstraintsAdded', { input_ids }),
  variant('InputsKept', { input_ids }),
  variant('RestartChosen', { input_ids, next_run_id: z.string() }),
  variant('SettingsApplied', { settings: RunSettings }),

  variant('RunPaused', { reason: PauseReason, message: z.string() }),
  variant('RunResumed', { reason: PauseReason, choice: ChoiceName }),
  variant('RunStopped', { cause: StopCause }),
  variant('RunFinished', { report: Report }),
]);
export type RunEvent = z.infer<typeof RunEvent>;

export const runStream: StreamType<RunCommand, RunEvent> = {
  kind: 'run',
  owner: 'planner',
  command: RunCommand,
  event: RunEvent,
  scopeOf: (id) => id,
};
