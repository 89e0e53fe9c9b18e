import { z } from 'zod';
import { MAX_WAIT_SECONDS } from '../input-limits';
import { MemoryView } from '../memory/api';
import {
  Candidate,
  ChoiceName,
  NodeStatus,
  PauseReason,
  Receipt,
  Review,
} from '../run/graph';
import { RunInput } from '../run/input';
import { MODES, ROLES } from '../run/limits';
import { Check, Matrix } from '../run/quality';
import {
  FinalPhase,
  Report,
  ReportClaim,
  RequirementState,
} from '../run/report';
import { LimitsSchema } from '../run/spec';
import { Name } from '../text';
import { CitationFields } from '../workspace/evidence';
import { PageQuery, Timestamp, Version, wholeNumber } from './pages';

export const Phase = z.enum(['running', 'paused', ...FinalPhase.options]);
export type Phase = z.infer<typeof Phase>;

export const RunQuery = z.object({
  wait: wholeNumber(0, MAX_WAIT_SECONDS)
    .optional()
    .meta({ description: 'Seconds to wait for the run to end or pause.' }),
  at: Version.optional().meta({
    description: 'The run as it stood at this version.',
  }),
});
export type RunQuery = z.infer<typeof RunQuery>;

export const AttemptsQuery = RunQuery.pick({ at: true });
export type AttemptsQuery = z.infer<typeof AttemptsQuery>;

export const RunsQuery = PageQuery.extend({
  workspace_id: Name.optional(),
  session_id: Name.optional(),
  phase: Phase.optional(),
  mine: z
    .stringbool()
    .optional()
    .meta({ description: "Only runs that the caller's key started." }),
});
export type RunsQuery = z.infer<typeof RunsQuery>;

export const RunSummary = z
  .object({
    id: z.string(),
    workspace_id: z.string(),
    session_id: z.string(),
    question: z.string().meta({ description: 'The start of the problem.' }),
    phase: Phase,
    unread: z.boolean().optional().meta({
      description:
        'In /v1/recent, once it has a report: nobody has acknowledged that.',
    }),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: 'RunSummary' });
export type RunSummary = z.infer<typeof RunSummary>;

export const Pause = z.object({
  reason: PauseReason,
  message: z.string(),
  choices: z.array(z.object({ name: ChoiceName, label: z.string() })),
});
export type Pause = z.infer<typeof Pause>;

export const NodeView = z
  .object({
    id: z.string().meta({ example: 'N1' }),
    parent_id: z.string().nullable(),
    question: z.string(),
    status: NodeStatus,
    requirement_ids: z.array(z.string()),
    check_ids: z.array(z.string()),
    depends_on: z.array(z.string()),
    replans: z.int(),
    reason: z
      .string()
      .nullable()
      .meta({ description: 'Why it was last replanned, or is unresolved.' }),
    candidates: z.array(
      Candidate.extend({
        role: z.enum(ROLES),
        model: z.string(),
        inherited: z.boolean().meta({
          description: 'Accepted in the run that this one continues.',
        }),
        review: Review.nullable(),
        receipt: Receipt.nullable(),
      }),
    ),
    matrix: Matrix.nullable().meta({
      description: 'In quality mode, once the node has a candidate.',
    }),
  })
  .meta({ id: 'Node' });
export type NodeView = z.infer<typeof NodeView>;

export const BudgetSummary = z.object({
  limits: LimitsSchema,
  jobs: z.int(),
  requests: z.int(),
  active_seconds: z.number(),
  tokens: z.object({
    spent: z.int(),
    reserved: z.int(),
    estimated: z
      .int()
      .meta({ description: 'The part of `spent` that no provider confirmed.' }),
  }),
});
export type BudgetSummary = z.infer<typeof BudgetSummary>;

export const DeliveryStatus = z.enum(['pending', 'acknowledged', 'failed']);
export type DeliveryStatus = z.infer<typeof DeliveryStatus>;

export const ReportView = Report.extend({
  delivery: DeliveryStatus.optional().meta({
    description: 'Left out under `at`.',
  }),
}).meta({ id: 'Report' });
export type ReportView = z.infer<typeof ReportView>;

export const RunView = z
  .object({
    id: z.string(),
    session_id: z.string(),
    workspace_id: z.string(),
    version: z.int(),
    trace_id: z.string(),
    created_at: Timestamp,
    updated_at: Timestamp,
    problem: z.string(),
    title: z.string().optional().meta({
      description:
        "For a challenge: what to show in place of the problem's start.",
    }),
    continue_from: z.string().nullable(),
    investigation_id: z.string().optional().meta({
      description: 'The one whose hypotheses it challenges.',
    }),
    follow_up_to: z.string().optional(),
    mode: z.enum(MODES),
    models: z
      .partialRecord(z.enum(ROLES), z.string())
      .meta({ description: 'For each role that the mode uses.' }),
    phase: Phase,
    pause: Pause.nullable(),
    queue_place: z.int().optional().meta({
      description: 'While none of its jobs has a slot: 1 if it is next.',
    }),
    inputs: z.array(RunInput),
    requirement_revision: z.int(),
    settings_revision: z.int(),
    next_run_id: z
      .string()
      .nullable()
      .meta({ description: 'The run that `restart` put in its place.' }),
    requirements: z.array(RequirementState),
    checks: z.array(Check),
    nodes: z.array(NodeView),
    budget: BudgetSummary,
    report: ReportView.nullable(),
    memory: MemoryView.optional().meta({ description: 'Left out under `at`.' }),
    warnings: z.array(z.string()).optional().meta({
      description:
        'Only in the answer to a request whose text had secret-looking values masked.',
    }),
  })
  .meta({ id: 'Run' });
export type RunView = z.infer<typeof RunView>;

export const Verification = z.object({
  run_id: z.string(),
  current: z.int(),
  moved: z.int(),
  stale: z.int(),
  summary: z.string().meta({
    description:
      "The report's `stop_reason`, unless a stale claim has made that untrue.",
  }),
  claims: z.array(ReportClaim.pick({ id: true, status: true })),
  requirements: z.array(RequirementState),
  citations: z.array(CitationFields.extend({ claim_id: z.string() })),
  display_text: z.string().optional().meta({
    description:
      "Only if a citation is stale: the report's Markdown, with each such claim marked.",
  }),
});
export type Verification = z.infer<typeof Verification>;

export const Acknowledgement = z.object({
  id: z.string(),
  delivery: DeliveryStatus,
});
export type Acknowledgement = z.infer<typeof Acknowledgement>;
