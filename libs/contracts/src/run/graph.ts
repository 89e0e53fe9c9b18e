import { z } from 'zod';
import { Citation } from '../workspace/evidence';

const ids = z.array(z.string());

export const NodeStatus = z.enum([
  'planning',
  'reviewing_plan',
  'ready',
  'waiting',
  'composing',
  'verifying',
  'correcting',
  'accepted',
  'unresolved',
  'superseded',
]);
export type NodeStatus = z.infer<typeof NodeStatus>;

/** What a job does. Each task belongs to one role and one node status. */
export const TaskName = z.enum([
  'plan',
  'review_plan',
  'solve',
  'solve_alternative',
  'compose',
  'verify',
  'compare',
  'correct',
]);
export type TaskName = z.infer<typeof TaskName>;

/** What a job is doing, for progress lines. */
export const TASK_ACTIVITIES: Record<TaskName, string> = {
  plan: 'planning',
  review_plan: 'reviewing the plan',
  solve: 'solving',
  solve_alternative: 'drafting an alternative',
  compose: 'combining the answers',
  verify: 'checking the answer',
  compare: 'marking the candidates against the checks',
  correct: 'correcting',
};

export const Requirement = z.object({ id: z.string(), text: z.string() });
export type Requirement = z.infer<typeof Requirement>;

export const Deliverable = z.enum(['answer', 'plan']);

/** One child of a proposed split. `depends_on` names the keys of its siblings. */
export const Part = z.object({
  key: z.string(),
  question: z.string(),
  requirement_ids: ids,
  /** In quality mode. */
  check_ids: ids.optional(),
  depends_on: ids,
  /** It needs no planner of its own. */
  leaf: z.boolean().optional(),
});
export type Part = z.infer<typeof Part>;

export const Stance = z.enum(['supports', 'contradicts', 'neutral']);

export const Claim = z.object({
  id: z.string().meta({ example: 'C1' }),
  text: z.string(),
  requirement_ids: ids,
  citations: z.array(Citation),
  objection: z.string().optional().meta({
    description:
      'Why the claim is disputed: what the critic holds against it, or lines that it cites and nobody read.',
  }),
  stance: Stance.optional().meta({
    description: 'In a challenge: toward the hypothesis of its requirement.',
  }),
});
export type Claim = z.infer<typeof Claim>;

export const Step = z
  .object({
    id: z.string().meta({ example: 'S1' }),
    action: z.string(),
    details: z.string().optional().meta({
      description: 'What the action involves. Markdown, like the answer.',
    }),
    files: ids,
    depends_on: ids,
    done_when: z.string(),
    risk: z.string(),
    claim_ids: ids,
  })
  .meta({ id: 'Step' });
export type Step = z.infer<typeof Step>;

export const Gap = z.object({ requirement_id: z.string(), reason: z.string() });
export type Gap = z.infer<typeof Gap>;

/** An answer to one node, whose citations the host has found in their artifacts. */
export const Candidate = z.object({
  id: z.string(),
  answer: z.string(),
  claims: z.array(Claim),
  steps: z.array(Step),
  assumptions: z.array(z.string()),
  open_points: z.array(z.string()),
  unresolved: z.array(Gap),
});
export type Candidate = z.infer<typeof Candidate>;

export const Review = z.object({
  verdict: z.enum([
    'supported',
    'revise',
    'unanswerable',
    'not_selected',
    'not_assessed',
  ]),
  reason: z.string(),
  issues: z.array(z.string()),
  objections: z
    .array(z.object({ claim_id: z.string(), reason: z.string() }))
    .optional()
    .meta({
      description:
        'Present when the critic ruled claim by claim. It supports those not listed.',
    }),
  notes: z.array(z.string()).optional().meta({
    description: 'What the critic noticed that the reader should know.',
  }),
});
export type Review = z.infer<typeof Review>;

/** The checks that a candidate met or failed. A record of checks, not a proof. */
export const Receipt = z
  .object({
    candidate_id: z.string(),
    requirement_revision: z.int(),
    checks: z.array(
      z.object({
        name: z.enum(['schema', 'references', 'coverage', 'sources', 'critic']),
        passed: z.boolean(),
        detail: z.string(),
      }),
    ),
  })
  .meta({ id: 'Receipt' });
export type Receipt = z.infer<typeof Receipt>;

export const PauseReason = z.enum([
  'requested',
  'input',
  'model_unavailable',
  'unknown_outcome',
  'internal_error',
]);
export type PauseReason = z.infer<typeof PauseReason>;

export const ChoiceName = z.enum([
  'resume',
  'apply_settings',
  'add_constraint',
  'restart',
  'continue',
  'retry_unknown',
  'finish',
]);
export type ChoiceName = z.infer<typeof ChoiceName>;

export const StopCause = z.enum([
  'settled',
  'out_of_time',
  'finished_early',
  'cancelled',
]);
export type StopCause = z.infer<typeof StopCause>;
